//! `run`'s lines and replies, and every command's exit status.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::fixtures::{OPPONENT, ROUTE, player};
use crate::support::{Desk, Process, assert_mentions};

fn replies(desk: &Desk, options: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let outcome = desk.feed(&format!("run {options} --json"), input);
    outcome.expect(0);
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn there_is_one_reply_at_the_start_and_one_for_each_line() {
    for game in ["entrapment", "dungeon"] {
        let replies = replies(&Desk::new(), game, "state\n\nnonsense\nundo\n   \nstate");
        let obeyed: Vec<_> = replies.iter().map(|reply| reply["ok"].as_bool().unwrap()).collect();
        assert_eq!(obeyed, [true, true, false, false, false, false, true]);
        for reply in &replies {
            assert!(reply["events"].is_array() && reply["said"].is_array(), "{reply}");
            assert_eq!(reply["problems"], json!([]));
            assert_eq!((&reply["state"]["status"], &reply["state"]["assisted"]), (&json!("playing"), &json!(false)));
            assert_eq!(reply["state"]["legal"], replies[0]["state"]["legal"]);
        }
    }
}

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    let desk = Desk::new();
    let mut run = desk.run("entrapment");
    for line in ["undo", "redo", "restore", "next", "pass", "e1", "a0", "a5", "save", "save no/such/folder/game"] {
        run.refuse(line);
    }
    run.play("a1");
    for line in ["a1", "a2", "d4", "b3 c1", "next", "pass", "redo", "state now", "n"] {
        run.refuse(line);
    }
    assert_eq!(run.state()["assisted"], false);
}

#[test]
fn odd_input_is_refused_line_by_line() {
    let long = "a".repeat(100_000);
    let lines: [&[u8]; 12] = [
        b"\xff\xfe\x00",
        b"\0",
        b"\x1b[2J",
        b"a-1",
        b"a256",
        b"a99999999999999999999999",
        b"zzzzzzzzzzzzzzzzzzzz1",
        b"teleport zzzzzzzzzzzzzzzzzzzz99999999999",
        b"jump jump",
        b"{\"move\": \"a1\"}",
        "é1 你好 {move} \u{202e}".as_bytes(),
        long.as_bytes(),
    ];
    for game in ["entrapment", "dungeon"] {
        let replies = replies(&Desk::new(), game, lines.join(&b'\n'));
        assert_eq!(replies.len(), lines.len() + 1);
        for reply in &replies[1..] {
            assert_eq!((&reply["ok"], &reply["state"]), (&json!(false), &replies[0]["state"]), "{}", reply["error"]);
        }
    }
}

#[test]
fn letter_case_spaces_and_windows_line_ends_do_not_matter() {
    let desk = Desk::new();
    let plain = replies(&desk, "entrapment --seed 1", "a1\nb3\nundo\nredo\n");
    assert_eq!(replies(&desk, "entrapment --seed 1", "\u{feff}A1\r\n  B3\t\r\nUNDO\r\nRedo \r\n"), plain);
}

#[test]
fn quit_is_answered_and_nothing_after_it_is_read() {
    assert_eq!(replies(&Desk::new(), "entrapment", "quit\na1\n").len(), 2);
}

#[test]
fn what_a_script_prints_stays_out_of_the_replies() {
    let desk = Desk::with_mod(&[(OPPONENT, &player("print('thinking') return legal[1]"))]);
    assert_eq!(replies(&desk, "entrapment --mod m", "a1\nb3\n").len(), 3);
}

#[test]
fn a_closed_pipe_ends_run_quietly() {
    let desk = Desk::new();
    let mut command = desk.command("run entrapment --json");
    let mut process = Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
    drop(process.0.stdout.take());
    // The game may already have ended.
    let _ = process.0.stdin.as_mut().unwrap().write_all("state\n".repeat(500).as_bytes());
    assert_eq!(process.exit_code(), Some(0));
    let mut complaint = String::new();
    process.0.stderr.take().unwrap().read_to_string(&mut complaint).unwrap();
    assert_eq!(complaint, "");
}

#[test]
fn text_mode_draws_the_board_and_says_what_json_says() {
    let desk = Desk::new();
    let input = ROUTE.replace(',', "\n") + "\nnonsense\n";
    let printed = desk.feed("run entrapment --seed 1", &input).expect(0);
    assert_mentions(&printed, &["a  b  c  d", " 1 [W]", "[M]", "c2, b3"]);
    for reply in replies(&desk, "entrapment --seed 1", &input) {
        let said = reply["said"].as_array().unwrap().iter().map(|speech| &speech["text"]);
        assert_mentions(&printed, &said.chain([&reply["error"]]).filter_map(Value::as_str).collect::<Vec<_>>());
    }
    assert_mentions(&desk.succeed("run dungeon --seed 4242"), &["[E]", "[T]", "?", "4242"]);
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_was_wrong() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("dance", "dance"),
        ("run", "GAME"),
        ("run dungen", "did you mean `dungeon`"),
        ("run entrapment --board clasic", "did you mean `classic`"),
        ("run dungeon --map nowhere", "nowhere"),
        ("run dungeon --seed many", "many"),
        ("run dungeon --players 3", "players"),
        ("run dungeon --level 0", "level"),
        ("run dungeon --level 1000", "level"),
        ("run dungeon --daily 2030-02-30", "2030-02-30"),
        ("run entrapment --strength mighty", "mighty"),
        ("run entrapment --language klingon", "klingon"),
        ("solve dungeon --count", "--count"),
        ("sim dungeon --games 0", "--games"),
        ("sim dungeon --games 1 --bot randm", "did you mean `random`"),
        ("mod enable nothing", "nothing"),
    ] {
        let outcome = desk.cavein(arguments);
        assert_mentions(&outcome.expect(2), &[cause]);
        assert_eq!(outcome.out, "", "{arguments}");
    }
}

#[test]
fn a_missing_file_exits_with_1_and_is_named() {
    let desk = Desk::new();
    for arguments in [
        "run entrapment --mod gone",
        "run entrapment --open gone",
        "check gone",
        "sim entrapment --games 1 --compare gone",
        "sim entrapment --games 1 --csv gone/table.csv",
        "mod install gone",
        "mod pack gone",
    ] {
        assert_mentions(&desk.fail(arguments), &["gone"]);
    }
}

#[test]
fn help_the_man_page_and_completions_name_every_command() {
    for arguments in ["--help", "man", "completions bash"] {
        assert_mentions(
            &Desk::new().succeed(arguments),
            &["play", "edit", "run", "check", "solve", "sim", "shot", "mod"],
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_message_points_to_run() {
    let desk = Desk::new();
    let mut command = desk.command("play dungeon");
    let outcome = crate::support::Outcome::of(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), b"");
    assert_mentions(&outcome.expect(1), &["cavein run dungeon"]);
}
