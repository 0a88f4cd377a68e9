//! A virtual screen whose pixels can be read at any instant, and programs running on it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const WIDTH: u64 = 1280;
const HEIGHT: u64 = 800;

/// Killed when dropped.
pub(crate) struct Running(Child);

impl Running {
    fn statistic(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).unwrap_or_default()
    }

    /// The share of one core that it uses over this long, in per cent.
    pub(crate) fn load(&self, period: Duration) -> f64 {
        let ticks = || {
            self.statistic("stat")
                .split(' ')
                .skip(13)
                .take(2)
                .filter_map(|field| field.parse::<f64>().ok())
                .sum::<f64>()
        };
        let before = ticks();
        std::thread::sleep(period);
        (ticks() - before) / period.as_secs_f64()
    }

    pub(crate) fn mebibytes(&self) -> u64 {
        self.statistic("statm").split(' ').nth(1).and_then(|pages| pages.parse::<u64>().ok()).unwrap_or(0) / 256
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(crate) struct Screen {
    display: String,
    pixels: File,
    _server: Running,
    folder: tempfile::TempDir,
}

impl Screen {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().expect("a scratch folder");
        let mut server = Command::new("Xvfb");
        server
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nocursor",
                "-screen",
                "0",
                &format!("{WIDTH}x{HEIGHT}x24"),
                "-fbdir",
            ])
            .arg(folder.path());
        let mut server =
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(Running).expect("Xvfb is installed");
        let number = BufReader::new(server.0.stdout.take().expect("a pipe"))
            .lines()
            .next()
            .and_then(Result::ok)
            .expect("Xvfb starts");
        let pixels = File::open(folder.path().join("Xvfb_screen0")).expect("Xvfb shares its pixels");
        Self { display: format!(":{number}"), pixels, _server: server, folder }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env("CAVEIN_HOME", self.path("home"))
            .current_dir(self.path(""))
            .stderr(Stdio::null());
        command
    }

    pub(crate) fn start(command: &mut Command) -> Option<Running> {
        command.spawn().ok().map(Running)
    }

    pub(crate) fn xdotool(&self, arguments: &str) {
        assert!(self.command("xdotool").args(arguments.split(' ')).status().expect("xdotool is installed").success());
    }

    /// Part of one row of the screen.
    pub(crate) fn row(&self, y: u64, across: std::ops::Range<u64>) -> Vec<u8> {
        let header = self.pixels.metadata().expect("the screen's file").len() - WIDTH * HEIGHT * 4;
        let mut row = vec![0; (across.end - across.start) as usize * 4];
        self.pixels.read_exact_at(&mut row, header + (y * WIDTH + across.start) * 4).expect("the screen's pixels");
        row
    }

    /// The milliseconds from `began` until `seen` holds.
    pub(crate) fn until(&self, began: Instant, seen: impl Fn() -> bool) -> f64 {
        while !seen() {
            assert!(began.elapsed() < Duration::from_secs(20), "the screen never changed");
            std::thread::sleep(Duration::from_micros(500));
        }
        began.elapsed().as_secs_f64() * 1000.0
    }
}
