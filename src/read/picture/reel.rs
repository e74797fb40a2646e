//! A still or moving picture in full colour.

use std::fmt;

use image::{ImageBuffer, Pixel, Rgba};

use crate::engine::art::Bitmap;
use crate::engine::base::{Area, Size};
use crate::parallel::jobs;

pub(super) type Image<P> = ImageBuffer<P, Vec<u8>>;

/// One frame of a reel.
pub(super) type Pose<'a, P = Rgba<u8>> = ImageBuffer<P, &'a [u8]>;

/// Poses of one size. They lie one below another in a single strip, so that whatever looks
/// at the strip as a whole, such as a choice of colours, holds for all of them.
#[derive(Clone)]
pub(super) struct Reel<P: Pixel<Subpixel = u8> = Rgba<u8>> {
    pub strip: Image<P>,
    /// How long each pose shows, in milliseconds. It is empty for a still.
    pub delays: Vec<u32>,
}

impl<P: Pixel<Subpixel = u8> + Send + Sync> Reel<P> {
    /// `samples` must hold whole rows of `width` pixels.
    pub(super) fn new(width: usize, samples: Vec<u8>, delays: &[u32]) -> Self {
        let height = samples.len() / (width * usize::from(P::CHANNEL_COUNT));
        let strip = Image::from_raw(width as u32, height as u32, samples);
        Self { strip: strip.expect("the height was rounded down"), delays: delays.into() }
    }

    pub(super) fn pose_count(&self) -> usize {
        self.delays.len().max(1)
    }

    /// The size of one pose.
    pub(super) fn size(&self) -> Size {
        let (columns, rows) = (self.strip.width() as usize, self.strip.height() as usize);
        Size { columns, rows: rows / self.pose_count() }
    }

    pub(super) fn poses(&self) -> impl ExactSizeIterator<Item = Pose<'_, P>> + Send {
        let size = self.size();
        self.strip.chunks_exact(size.cells() * usize::from(P::CHANNEL_COUNT)).map(move |samples| {
            Pose::from_raw(size.columns as u32, size.rows as u32, samples).expect("a pose is whole")
        })
    }

    /// A few poses, evenly spread, by which to decide something for all of them.
    pub(super) fn typical_poses(&self) -> impl Iterator<Item = Pose<'_, P>> {
        self.poses().step_by(self.pose_count().div_ceil(7))
    }

    /// Redraws every pose. The results must have one size.
    pub(super) fn map(&self, redraw: impl Fn(Pose<P>) -> Image<P> + Sync) -> Self {
        let mut poses = self.poses();
        let first = redraw(poses.next().expect("a reel has a pose"));
        let (width, length, mut samples) = (first.width() as usize, first.len(), first.into_raw());
        samples.resize(length * self.pose_count(), 0);
        let slots = poses.zip(samples[length..].chunks_exact_mut(length));
        jobs::map(slots, |(pose, slot)| slot.copy_from_slice(&redraw(pose)));
        Self::new(width, samples, &self.delays)
    }

    /// The samples of each row of `area`, in one pose after another.
    pub(super) fn rows_in(&self, area: &Area) -> impl Iterator<Item = &[u8]> {
        let channels = usize::from(P::CHANNEL_COUNT);
        let (stride, rows) = (channels * self.size().columns, area.rows.clone());
        let (left, right) = (channels * area.columns.start, channels * area.columns.end);
        self.poses().flat_map(move |pose| {
            let samples = pose.into_raw();
            rows.clone().map(move |y| &samples[y * stride..][left..right])
        })
    }

    pub(super) fn cropped(&self, area: &Area) -> Self {
        Self::new(area.columns.len(), Vec::from_iter(self.rows_in(area)).concat(), &self.delays)
    }
}

impl Reel {
    pub(super) fn pixels(&self) -> &[[u8; 4]] {
        self.strip.as_chunks().0
    }

    /// A bitmap of this size and timing, given an index for each of its pixels.
    pub(super) fn indexed(&self, (colors, indices): (Vec<[u8; 4]>, Vec<u8>)) -> Bitmap {
        Bitmap::from_parts(self.size(), colors.into(), indices.into()).with_delays(&self.delays)
    }
}

impl<P: Pixel<Subpixel = u8>> From<Image<P>> for Reel<P> {
    fn from(still: Image<P>) -> Self {
        Self { strip: still, delays: Vec::new() }
    }
}

impl From<&Bitmap> for Reel {
    fn from(bitmap: &Bitmap) -> Self {
        Self::new(bitmap.size().columns, bitmap.pixels().flatten().collect(), bitmap.delays())
    }
}

impl fmt::Debug for Reel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} poses of {:?}", self.pose_count(), self.size())
    }
}
