//! A private X server with no window manager, so a window lies at the corner and keys go to the one pointed at.

use std::io::Write;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::process::{Command, Stdio};

use crate::support::{Desk, Outcome, Process, wait_for};

const TOOLS: [&str; 6] = ["Xvfb", "xdotool", "setxkbmap", "xrdb", "xclip", "openbox"];

pub(crate) struct Display {
    server: Process,
    name: String,
    files: Desk,
    /// Which of Mesa's drivers its clients use, if not the usual one.
    pub(crate) driver: Option<&'static str>,
}

impl Display {
    /// `None` if the test must be skipped for want of a tool, which in CI is a failure.
    pub(crate) fn start() -> Option<Self> {
        Self::of_size(800, 600)
    }

    pub(crate) fn of_size(width: u32, height: u32) -> Option<Self> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let is_missing = |tool: &&str| !std::env::split_paths(&path).any(|folder| folder.join(tool).is_file());
        if let Some(tool) = TOOLS.into_iter().find(is_missing) {
            assert!(std::env::var_os("CI").is_none(), "the window tests need {tool}");
            let test = std::thread::current().name().unwrap_or("a window test").to_owned();
            // Unlike eprintln!, this is not captured.
            let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {tool} is not installed");
            return None;
        }
        let files = Desk::new();
        let [number, log] = ["number", "log"].map(|name| std::fs::File::create(files.path(name)).unwrap());
        // Without -r, a key whose release is held up on a busy machine would repeat.
        let options = format!("-displayfd 1 -noreset -nocursor -nolisten tcp -r -screen 0 {width}x{height}x24 -fbdir");
        let mut command = Command::new("Xvfb");
        command.args(options.split(' ')).arg(files.path("")).stdin(Stdio::null()).stdout(number).stderr(log);
        let mut server = Process::spawn(&mut command);
        let name = wait_for("the X server", || {
            assert!(server.0.try_wait().unwrap().is_none(), "Xvfb stopped: {}", files.read("log"));
            files.read("number").strip_suffix('\n').map(|number| format!(":{number}"))
        });
        Some(Self { server, name, files, driver: None })
    }

    pub(crate) fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.envs(self.driver.map(|driver| ("GALLIUM_DRIVER", driver)));
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env_remove("XMODIFIERS")
    }

    /// Runs an X client that must succeed, and returns what it printed.
    #[track_caller]
    pub(crate) fn tool(&self, line: &str, input: &str) -> String {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        let outcome = Outcome::of(self.connect(command.args(words)), input.as_bytes());
        outcome.expect(0);
        outcome.out
    }

    #[track_caller]
    pub(crate) fn xdotool(&self, arguments: &str) -> String {
        self.tool(&format!("xdotool {arguments}"), "")
    }

    /// Part of one row of the screen, at this instant, as blue, green and red.
    pub(crate) fn row(&self, y: i64, across: Range<i64>) -> Vec<[u8; 3]> {
        // The file is in XWD format: a header of big-endian words, a colour table, then rows of BGRX.
        let dump = std::fs::File::open(self.files.path("Xvfb_screen0")).unwrap();
        let read = |at: i64, length: i64| {
            let mut bytes = vec![0; length as usize];
            dump.read_exact_at(&mut bytes, at as u64).unwrap();
            bytes
        };
        let word = |at: i64| i64::from(u32::from_be_bytes(read(at * 4, 4).try_into().unwrap()));
        let pixels = read(word(0) + word(19) * 12 + y * word(12) + across.start * 4, (across.end - across.start) * 4);
        pixels.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
    }

    /// The brightness of each pixel in a square on the screen.
    pub(crate) fn greys(&self, [x, y]: [i64; 2], radius: i64) -> Vec<u8> {
        let grey = |pixel: [u8; 3]| {
            (pixel.iter().zip([11, 59, 30]).map(|(&part, weight)| u32::from(part) * weight).sum::<u32>() / 100) as u8
        };
        (y - radius..y + radius).flat_map(|y| self.row(y, x - radius..x + radius)).map(grey).collect()
    }
}

impl Drop for Display {
    /// Asked rather than killed, the server removes its socket.
    fn drop(&mut self) {
        let asked = Command::new("sh").arg("-c").arg(format!("kill {}", self.server.0.id())).status();
        if asked.is_ok_and(|status| status.success()) {
            let _ = self.server.0.wait();
        }
    }
}
