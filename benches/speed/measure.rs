//! Times, sizes and memory of whole processes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use doomfire::{Backdrop, Export, Recipe, Record};
use tempfile::TempDir;

use crate::baseline;

/// Rounds go on until they have taken this long, within these counts.
const PATIENCE: Duration = Duration::from_secs(1);
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 61;

/// A folder on a RAM disk, in which commands run.
pub(crate) struct Bench(TempDir);

impl Bench {
    pub(crate) fn new() -> Self {
        let ram_disk = env::var_os("DOOMFIRE_RAM_DISK").unwrap_or("/dev/shm".into());
        let bench =
            Self(tempfile::tempdir_in(ram_disk).expect("DOOMFIRE_RAM_DISK should name a RAM disk"));
        let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("golden");
        let photo = env::var_os("DOOMFIRE_PHOTO").map_or(golden.join("photo.jpg"), Into::into);
        fs::copy(photo, bench.path("photo.jpg")).unwrap();
        fs::copy(golden.join("logo.svg"), bench.path("logo.svg")).unwrap();
        bench
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs a line of words, and gives what it printed.
    pub(crate) fn run(&self, line: &str) -> String {
        let words: Vec<_> = line.split_whitespace().collect();
        let (program, args) = match words[0] {
            "doomfire" => (env!("CARGO_BIN_EXE_doomfire").into(), &words[1..]),
            "baseline" | "peak-memory" => (env::current_exe().unwrap(), &words[..]),
            other => (other.into(), &words[1..]),
        };
        let output = Command::new(program).args(args).current_dir(&self.0).output().expect(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Each line's median in milliseconds. Every run writes a new file or folder.
    pub(crate) fn times<const N: usize>(&self, lines: [&str; N]) -> [f64; N] {
        medians(|n| {
            if let Some(output) =
                lines[n].split(' ').next_back().filter(|_| !lines[n].contains("verify"))
            {
                let _ = fs::remove_file(self.path(output));
                let _ = fs::remove_dir_all(self.path(output));
            }
            milliseconds(|| self.run(lines[n]))
        })
    }

    /// The size of a file, or of all that is in a folder.
    pub(crate) fn bytes(&self, name: &str) -> f64 {
        let size = |path: &Path| path.metadata().unwrap().len() as f64;
        match fs::read_dir(self.path(name)) {
            Ok(entries) => entries.map(|entry| size(&entry.unwrap().path())).sum(),
            Err(_) => size(&self.path(name)),
        }
    }

    pub(crate) fn peak_megabytes(&self, doomfire_args: &str) -> f64 {
        let program = self.path("doomfire");
        fs::copy(env!("CARGO_BIN_EXE_doomfire"), program).unwrap();
        self.run(&format!("peak-memory ./doomfire {doomfire_args}")).parse::<f64>().unwrap() / 1e6
    }

    pub(crate) fn recipe(&self, name: &str) -> Recipe {
        let record = Record::open(self.path(name)).unwrap();
        let mut settings = record.settings().clone();
        settings.backdrop =
            settings.backdrop.map(|_| Backdrop::open(self.path("photo.jpg")).unwrap());
        record.recipe_with(settings).unwrap()
    }

    /// The size that `gifsicle -O3` makes of a plain GIF of one of our files' frames.
    pub(crate) fn gifsicle_bytes(&self, name: &str) -> f64 {
        baseline::write_gif_of(&self.recipe(name), &self.path("plain.gif"));
        self.run("gifsicle -O3 plain.gif -o gifsicle.gif");
        self.bytes("gifsicle.gif")
    }

    /// The size of ffmpeg's paletted APNG of one of our files' frames.
    pub(crate) fn ffmpeg_bytes(&self, name: &str) -> f64 {
        Export::new(&self.recipe(name)).clean().save(self.path("stills/")).unwrap();
        self.run("ffmpeg -y -i stills/frame_%04d.png -pix_fmt pal8 -plays 0 ffmpeg.apng");
        self.bytes("ffmpeg.apng")
    }

    /// A line that has `img2webp` make `peer.webp` of one of our files' frames.
    pub(crate) fn img2webp_line(&self, name: &str) -> String {
        let recipe = self.recipe(name);
        Export::new(&recipe).clean().save(self.path("stills/")).unwrap();
        let stills = (0..recipe.frame_count()).map(|frame| format!("stills/frame_{frame:04}.png "));
        format!("img2webp -lossless -m 4 -d 37 {}-o peer.webp", String::from_iter(stills))
    }

    pub(crate) fn img2webp_bytes(&self, name: &str) -> f64 {
        self.run(&self.img2webp_line(name));
        self.bytes("peer.webp")
    }

    /// The size of the recipe's JSON in one of our files. The peers' files have none.
    pub(crate) fn label_bytes(&self, name: &str) -> f64 {
        let json = self.run(&format!("doomfire info --json {name}"));
        serde_json::from_str::<serde_json::Value>(&json).unwrap().to_string().len() as f64
    }
}

/// The medians of `N` measurements that take turns, so that a busy moment slows them alike.
pub(crate) fn medians<const N: usize>(mut measure: impl FnMut(usize) -> f64) -> [f64; N] {
    let start = Instant::now();
    let mut samples = [const { Vec::new() }; N];
    for round in 0..MOST_ROUNDS {
        if round >= FEWEST_ROUNDS && start.elapsed() > PATIENCE {
            break;
        }
        samples.iter_mut().enumerate().for_each(|(n, samples)| samples.push(measure(n)));
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    })
}

pub(crate) fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

/// The system reports the largest of all children, so this process has only one.
#[cfg(unix)]
pub(crate) fn print_peak_memory(command: &[&str]) {
    use nix::sys::resource::{UsageWho, getrusage};

    assert!(Command::new(command[0]).args(&command[1..]).status().unwrap().success());
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    print!("{}", unit * getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss());
}

#[cfg(not(unix))]
pub(crate) fn print_peak_memory(_command: &[&str]) {
    print!("{}", f64::NAN);
}
