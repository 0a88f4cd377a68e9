//! What the black-box tests share: a folder to work in, and ways to drive the real binary.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::fs;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_cavein");

/// Only a hang should reach this, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Polls until `attempt` gives something.
#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A JSON list of texts.
#[track_caller]
pub(crate) fn texts(list: &Value) -> Vec<String> {
    items(list).iter().map(|item| text(item).to_owned()).collect()
}

#[track_caller]
pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is not a list"))
}

#[track_caller]
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.replace('\\', "/").contains(part), "`{part}` is missing from:\n{text}");
    }
}

/// Seeded choices, the same on every machine.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        choices.get(((self.0 >> 33) as usize).checked_rem(choices.len())?)
    }
}

/// A temporary working folder. Its `home/` is `CAVEIN_HOME`, and its `m/` is the usual place for a mod.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With these files in the mod `m`.
    pub(crate) fn with_mod(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        fs::create_dir(desk.path("m")).unwrap();
        for (file, text) in files {
            desk.edit(file, text);
        }
        desk
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    #[track_caller]
    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub(crate) fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Copies a folder of the repository.
    pub(crate) fn copy_in(&self, folder: &str, to: &str) {
        for entry in fs::read_dir(repository().join(folder)).unwrap() {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name().into_string().unwrap())).unwrap();
            if path.is_dir() {
                self.copy_in(&format!("{folder}/{name}"), &format!("{to}/{name}"));
            } else {
                self.write(&format!("{to}/{name}"), fs::read(path).unwrap());
            }
        }
    }

    /// Saves a file of the mod `m` in one step, so that a running game never sees half of it.
    pub(crate) fn edit(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path("m").join(file);
        self.write("draft", bytes);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::rename(self.path("draft"), path).unwrap();
    }

    /// `arguments` are split at spaces, and paths in them are relative to the desk.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("CAVEIN_HOME", self.path("home"));
        command
    }

    #[track_caller]
    pub(crate) fn cavein(&self, arguments: &str) -> Outcome {
        self.feed(arguments, "")
    }

    #[track_caller]
    pub(crate) fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
        Outcome::of(&mut self.command(arguments), input.as_ref())
    }

    /// Everything printed by a command that must exit with 0.
    #[track_caller]
    pub(crate) fn succeed(&self, arguments: &str) -> String {
        self.cavein(arguments).expect(0)
    }

    /// Everything printed by a command that must exit with 1.
    #[track_caller]
    pub(crate) fn fail(&self, arguments: &str) -> String {
        self.cavein(arguments).expect(1)
    }

    /// The answer of a command that must succeed, given `--json`.
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        let outcome = self.cavein(&format!("{arguments} --json"));
        outcome.expect(0);
        serde_json::from_str(&outcome.out).unwrap()
    }

    /// Starts `cavein run ARGUMENTS --json`.
    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> Run {
        Run::start(&mut self.command(&format!("run {arguments} --json")))
    }
}

/// A process that ends with its test, even one that fails.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    /// A binary that has just been copied cannot start while another thread's new process still holds it open.
    pub(crate) fn spawn(command: &mut Command) -> Self {
        Self(wait_for("the binary to be free", || match command.spawn() {
            Err(error) if error.kind() == std::io::ErrorKind::ExecutableFileBusy => None,
            result => Some(result.unwrap()),
        }))
    }

    /// One line of Linux's account of the process, such as `VmRSS`.
    pub(crate) fn status(&self, key: &str) -> String {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap_or_default();
        let value = status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().nth(1));
        value.unwrap_or_default().to_owned()
    }

    pub(crate) fn signal(&self, name: &str) {
        assert!(Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status().unwrap().success());
    }

    /// `VmRSS` is the memory in use now, and `VmHWM` the most so far.
    pub(crate) fn mebibytes(&self, key: &str) -> f64 {
        self.status(key).parse::<f64>().unwrap() / 1024.0
    }

    #[track_caller]
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        wait_for("the command to end", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Outcome {
    command: String,
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Outcome {
    #[track_caller]
    pub(crate) fn of(command: &mut Command, input: &[u8]) -> Self {
        let [mut stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
        stdin.write_all(input).and_then(|()| stdin.rewind()).unwrap();
        command.stdin(stdin).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
        let code = Process::spawn(command).exit_code();
        let [out, err] = [stdout, stderr].map(|mut file| {
            let mut text = String::new();
            file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
            text
        });
        assert!(!err.contains("panicked"), "{command:?} panicked: {err}");
        Self { command: format!("{command:?}"), code, out, err }
    }

    /// Asserts the exit status, and returns all that was printed.
    #[track_caller]
    pub(crate) fn expect(&self, code: i32) -> String {
        let printed = format!("{}{}", self.out, self.err);
        assert_eq!(self.code, Some(code), "{}\n{printed}", self.command);
        printed
    }
}

/// A game of `cavein run --json` in progress.
pub(crate) struct Run {
    pub(crate) process: Process,
    lines: Receiver<String>,
    /// Every reply so far, oldest first.
    pub(crate) replies: Vec<Value>,
}

impl Run {
    #[track_caller]
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut process = Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let (output, (sender, lines)) = (BufReader::new(process.0.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            for line in output.lines().map_while(Result::ok) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        let mut run = Self { process, lines, replies: Vec::new() };
        run.listen(&format!("{command:?}"));
        run
    }

    #[track_caller]
    fn listen(&mut self, request: &str) {
        let Ok(line) = self.lines.recv_timeout(PATIENCE) else { panic!("no reply to {request}") };
        self.replies.push(serde_json::from_str(&line).unwrap());
    }

    /// Sends a line, which may be obeyed or refused.
    #[track_caller]
    pub(crate) fn send(&mut self, line: &str) -> &Value {
        self.process.0.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
        self.listen(line);
        self.reply()
    }

    /// Sends commands, separated by commas, that must all be obeyed. Returns the state after them.
    #[track_caller]
    pub(crate) fn play(&mut self, commands: &str) -> Value {
        for command in commands.split(',').map(str::trim) {
            let reply = self.send(command);
            assert_eq!(reply["ok"], true, "`{command}` was refused: {}", reply["error"]);
        }
        self.state().clone()
    }

    /// Sends a line that must be refused and change nothing. Returns the reason.
    #[track_caller]
    pub(crate) fn refuse(&mut self, line: &str) -> String {
        let before = self.state().clone();
        let reply = self.send(line);
        assert_eq!(reply["ok"], false, "`{line}` was obeyed");
        assert_eq!(reply["state"], before, "refusing `{line}` changed the state");
        assert_ne!(text(&reply["error"]), "");
        text(&reply["error"]).to_owned()
    }

    /// Plays up to `count` legal moves by chance, and returns the state before each.
    pub(crate) fn wander(&mut self, dice: &mut Dice, count: usize) -> Vec<Value> {
        let step = |_| {
            let (before, legal) = (self.state().clone(), self.legal());
            self.play(dice.pick(&legal)?);
            Some(before)
        };
        (0..count).map_while(step).collect()
    }

    /// Asks for the state until `holds`.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        wait_for(what, || {
            self.send("state");
            holds(self).then_some(())
        });
    }

    /// Waits for a save to be loaded, and returns the notice of it.
    #[track_caller]
    pub(crate) fn wait_for_reload(&mut self) -> String {
        self.wait_until("a reload", |run| !run.notices().is_empty());
        self.notices()
    }

    pub(crate) fn reply(&self) -> &Value {
        self.replies.last().unwrap()
    }

    pub(crate) fn state(&self) -> &Value {
        &self.reply()["state"]
    }

    pub(crate) fn legal(&self) -> Vec<String> {
        texts(&self.state()["legal"])
    }

    /// One to a line.
    pub(crate) fn problems(&self) -> String {
        texts(&self.reply()["problems"]).join("\n")
    }

    /// One to a line.
    pub(crate) fn notices(&self) -> String {
        texts(&self.reply()["notices"]).join("\n")
    }

    /// The words of the last reply.
    pub(crate) fn said(&self) -> Vec<&str> {
        items(&self.reply()["said"]).iter().map(|speech| text(&speech["text"])).collect()
    }
}
