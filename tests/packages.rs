//! The release archive and the .deb, built round the test binary and used with no checkout in sight.
#![cfg(target_os = "linux")]

mod support;

use std::io::Write;
use std::path::Path;
use std::process::Command;

use support::{BINARY, Desk, Outcome, Run, assert_mentions, repository};

#[track_caller]
fn shell(desk: &Desk, script: &str) -> String {
    Outcome::of(Command::new("sh").args(["-ec", script]).current_dir(desk.path("")), b"").expect(0)
}

/// `prefix` holds `bin/` and `share/`.
fn assert_complete(desk: &Desk, prefix: &Path) {
    let cavein = |arguments: &[&str]| {
        let mut command = Command::new(prefix.join("bin/cavein"));
        command.args(arguments).current_dir(desk.path("empty")).env_clear().env("CAVEIN_HOME", desk.path("home"));
        command
    };
    for game in ["entrapment", "dungeon"] {
        let mut run = Run::start(&mut cavein(&["run", game, "--json"]));
        run.play(&run.legal()[0]);
        assert_eq!(run.problems(), "");
    }
    Outcome::of(cavein(&["mod", "install"]).arg(prefix.join("share/doc/cavein/mods/windfall")), b"").expect(0);
    for (file, words) in [
        ("applications/cavein.desktop", &["Exec=cavein", "Icon=cavein"][..]),
        ("icons/hicolor/scalable/apps/cavein.svg", &["<svg"]),
        ("man/man1/cavein.1.gz", &["cavein mod install"]),
        ("bash-completion/completions/cavein", &["--seed"]),
        ("fish/vendor_completions.d/cavein.fish", &["complete -c cavein"]),
        ("zsh/*/_cavein", &["#compdef cavein"]),
        ("doc/cavein/docs/playing.md", &["Morphius"]),
        ("doc/cavein/THIRD-PARTY.txt", &["macroquad", "Roblox", "David Reid", "Libertinus", "Bitstream"]),
    ] {
        assert_mentions(&shell(desk, &format!("gzip -dcf '{}'/share/{file}", prefix.display())), words);
    }
}

#[test]
fn the_archive_and_the_deb_are_complete_and_play_both_games() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("empty")).unwrap();
    let mut build = Command::new(repository().join("packaging/build"));
    let built = build.args(["dist", BINARY]).current_dir(desk.path("")).env("DPKG_DEB_COMPRESSOR_TYPE", "none");
    let built = built.output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));

    shell(&desk, "mkdir archive; tar -xzf dist/*.tar.gz -C archive --strip-components 1");
    assert_complete(&desk, &desk.path("archive"));

    if String::from_utf8_lossy(&built.stderr).contains("No .deb") {
        assert!(std::env::var_os("CI").is_none(), "the test of the .deb needs dpkg-dev");
        // Unlike eprintln!, this is not captured.
        let _ = writeln!(std::io::stderr(), "SKIPPED the test of the .deb: dpkg-dev is not installed");
        return;
    }
    assert_mentions(&shell(&desk, "dpkg-deb -x dist/*.deb deb; dpkg-deb -f dist/*.deb Depends"), &["libc6", "libgl1"]);
    assert_complete(&desk, &desk.path("deb/usr"));
}
