//! Files in memory, each of which is decoded only once.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use sha2::{Digest, Sha256};

use super::stand_in;
use crate::changes::Files;
use crate::engine::art::{Artwork, Backdrop};
use crate::engine::color::Palette;
use crate::engine::settings::{Fuel, hex};
use crate::read::{FileError, Font, PaletteOrder, ReadError};
use crate::record::Record;
use crate::record::file::Opened;

#[derive(Default)]
pub(super) struct File {
    pub digest: String,
    pub bytes: Arc<[u8]>,
    artwork: OnceLock<Artwork>,
    backdrop: OnceLock<Backdrop>,
    map: OnceLock<Fuel>,
    font: OnceLock<Font>,
    record: OnceLock<Record>,
}

impl File {
    pub(super) fn new(bytes: &[u8]) -> Self {
        Self { digest: hex(&Sha256::digest(bytes)), bytes: bytes.into(), ..Self::default() }
    }

    /// Takes the place of any kind of file, so that the rest of a picture can be seen.
    pub(super) fn stand_in() -> Arc<Self> {
        static STAND_IN: LazyLock<Arc<File>> = LazyLock::new(|| {
            let photo = Backdrop::from_bytes(&stand_in::blank_photo()).expect("it is a PNG");
            let (backdrop, font) = (photo.into(), Font::default().into());
            Arc::new(File { backdrop, font, ..File::new(&stand_in::crossed_box()) })
        });
        STAND_IN.clone()
    }

    pub(super) fn artwork(&self) -> Result<Artwork, ReadError> {
        once(&self.artwork, || Artwork::from_bytes(&self.bytes))
    }

    pub(super) fn font(&self) -> Result<Font, ReadError> {
        once(&self.font, || Font::from_bytes(&*self.bytes))
    }

    pub(super) fn record(&self) -> Result<Record, ReadError> {
        once(&self.record, || Ok(Opened::seekable(Cursor::new(self.bytes.clone()))?.record))
    }
}

impl Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("File").field(&self.digest).finish()
    }
}

fn once<T: Clone>(
    cell: &OnceLock<T>,
    decode: impl FnOnce() -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    match cell.get() {
        Some(decoded) => Ok(decoded.clone()),
        None => decode().map(|decoded| cell.get_or_init(|| decoded).clone()),
    }
}

/// All the files that a draft can reach. A name is only a key, and is never opened as a path.
#[derive(Clone, Debug, Default)]
pub(super) struct NamedFiles(BTreeMap<String, Arc<File>>);

impl NamedFiles {
    pub(super) fn insert(&mut self, name: impl Into<String>, file: Arc<File>) {
        self.0.insert(name.into(), file);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&String, &Arc<File>)> {
        self.0.iter()
    }

    pub(super) fn read<T>(
        &self,
        name: &Path,
        decode: impl FnOnce(&File) -> Result<T, ReadError>,
    ) -> Result<T, FileError> {
        let file = self.0.get(&*name.to_string_lossy());
        let file = file.ok_or_else(|| ReadError::unusable("no such file was given"));
        file.and_then(|file| decode(file)).map_err(FileError::at(name))
    }
}

impl Files for NamedFiles {
    fn has(&self, name: &Path) -> bool {
        self.0.contains_key(&*name.to_string_lossy())
    }

    fn artwork(&self, name: &Path) -> Result<Artwork, FileError> {
        self.read(name, File::artwork)
    }

    fn backdrop(&self, name: &Path) -> Result<Backdrop, FileError> {
        self.read(name, |file| once(&file.backdrop, || Backdrop::from_bytes(&file.bytes)))
    }

    fn map(&self, name: &Path) -> Result<Fuel, FileError> {
        self.read(name, |file| once(&file.map, || Fuel::map_from_bytes(&file.bytes)))
    }

    fn font(&self, name: &Path) -> Result<Font, FileError> {
        self.read(name, File::font)
    }

    fn palette(&self, name: &Path, order: PaletteOrder) -> Result<Palette, FileError> {
        self.read(name, |file| Palette::from_bytes(&file.bytes, order))
    }
}
