//! How time and memory grow with rooms, squares, dialogue, mods and moves, measured through `cavein run`.

use std::time::Instant;

use crate::cavein;
use crate::support::{Desk, Dice, Run};

const TRIES: usize = 5;
const MOVES: usize = 10;

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = work();
    (began.elapsed().as_secs_f64() * 1000.0, result)
}

/// Prints the median of each figure.
fn measure(what: &str, desk: &Desk, game: &str) {
    let once = |attempt: usize| {
        let mut command = cavein(desk, &format!("run {game} --mod m --seed 1 --json"));
        let (start, mut run) = milliseconds(|| Run::start(&mut command));
        assert_eq!(run.problems(), "");
        let (moving, moves) = milliseconds(|| run.wander(&mut Dice(1), MOVES).len());
        desk.edit("content/strings.toml", format!("app.tagline = 'Try {attempt}'"));
        let (reload, _) = milliseconds(|| run.wait_for_reload());
        let (save, _) = milliseconds(|| run.play(&format!("save try-{attempt}.toml")));
        [start, moving / moves as f64, reload, save, run.process.mebibytes("VmHWM")]
    };
    let tries: Vec<[f64; 5]> = (0..TRIES).map(once).collect();
    let [start, one_move, reload, save, memory] = std::array::from_fn(|figure| {
        let mut values: Vec<f64> = tries.iter().map(|figures| figures[figure]).collect();
        values.sort_by(f64::total_cmp);
        values[TRIES / 2]
    });
    println!(
        "{what}: start {start:.0} ms, move {one_move:.1} ms, reload {reload:.0} ms, save {save:.0} ms, {memory:.0} MiB"
    );
}

fn board(side: usize) -> String {
    format!("map = '''\n{}'''\n", (".".repeat(side) + "\n").repeat(side))
}

fn lines(prefix: &str, count: usize) -> String {
    let line = |number: usize| {
        let when = format!("{{ moves = {{ min = {} }} }}", number % 9);
        format!(
            "lines.{prefix}_{number} = {{ trigger = 'move', when = {when}, text = 'Line {number}, at {{square}}.' }}\n"
        )
    };
    (0..count).map(line).collect()
}

fn rooms(columns: usize, rows: usize) {
    let level = |number| format!("[levels.{number}]\ncolumns = {columns}\nrows = {rows}\ncookies = 4\nbeams = 0.2\n");
    let desk = Desk::with_mod(&[("content/dungeon/levels.toml", &(1..=7).map(level).collect::<String>())]);
    measure(&format!("{} rooms a level", columns * rows), &desk, "dungeon");
}

fn squares(side: usize) {
    let desk = Desk::with_mod(&[("content/entrapment/boards/classic.toml", &board(side))]);
    measure(&format!("{} squares", side * side), &desk, "entrapment");
}

fn dialogue(count: usize) {
    let desk = Desk::with_mod(&[("content/entrapment/dialogue.toml", &lines("extra", count))]);
    measure(&format!("{count} more lines"), &desk, "entrapment");
}

/// Each has a board and ten lines of its own, depends on the first, and sets one key that all the others set too.
fn mods(count: usize) {
    let desk = Desk::with_mod(&[]);
    for number in 0..count {
        let write = |file: &str, text: &str| desk.write(&format!("home/mods/mod-{number}/{file}"), text);
        write("mod.toml", if number == 0 { "version = '1.0.0'" } else { "dependencies.mod-0 = '*'" });
        write(&format!("content/entrapment/boards/board-{number}.toml"), &board(5));
        write("content/entrapment/dialogue.toml", &lines(&format!("mod_{number}"), 10));
        write("content/entrapment/rules.toml", "wins_needed = 3");
    }
    measure(&format!("{count} mods"), &desk, "entrapment");
}

/// Elgaé paces between two rooms, whose keys send Tarumod into a wall.
fn moves_in_a_save(count: usize) {
    let map = "elgae = 'a2'\ntarumod = 'e1'\nmap = '''\nN N N N N\nN N N N S\nN N N N *\n'''\n";
    let desk = Desk::with_mod(&[("content/dungeon/maps/yard.toml", map)]);
    desk.run("dungeon --map yard --mod m --seed 1").play("save long.toml");
    let moves = format!("cursor = {count}\nmoves = [{}]", "'n', 's', ".repeat(count / 2));
    desk.write("long.toml", desk.read("long.toml").replace("cursor = 0\nmoves = []", &moves));
    assert_eq!(desk.run("dungeon --open long.toml").state()["steps"], count);
    measure(&format!("{count} moves in a save"), &desk, "dungeon --open long.toml");
}

pub(crate) fn all() {
    for (columns, rows) in [(13, 9), (41, 29), (64, 64)] {
        rooms(columns, rows);
    }
    for side in [4, 13, 40] {
        squares(side);
    }
    for count in [250, 2_500, 25_000] {
        dialogue(count);
    }
    for count in [5, 50, 500] {
        mods(count);
    }
    for count in [300, 3_000, 30_000] {
        moves_in_a_save(count);
    }
}
