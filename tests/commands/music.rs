//! Music: streamed files, and scores.

use std::sync::Arc;

use cavein_host::assets::{Frame, SAMPLE_RATE, Sound};
use cavein_host::{Base, Installed, Pack, Sources};

use crate::assets::{load, sample};
use crate::sounds::wav;
use crate::support::{Desk, assert_mentions, wait_for};

const LOOK: &str = "content/entrapment/look.toml";

/// A mono WAV of 8 bits, at the lowest rate that is read.
fn long_wav(seconds: u32) -> Vec<u8> {
    let length = seconds * 4000;
    let data: Vec<u8> = (0..length).map(|at| (at % 251) as u8).collect();
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\xa0\x0f\0\0\xa0\x0f\0\0\x01\0\x08\0";
    [b"RIFF", &(36 + length).to_le_bytes()[..], format, b"data", &length.to_le_bytes(), &data].concat()
}

fn with_tune(bytes: &[u8]) -> Desk {
    let desk = Desk::with_mod(&[(LOOK, "music = 'tune'")]);
    desk.edit("assets/sounds/tune.wav", bytes);
    desk
}

fn load_over_base(desk: &Desk) -> Arc<Pack> {
    let (base, named) = (Base::embedded(&[]).or_checkout(), vec![desk.path("m")]);
    Pack::load(&Sources { base, mods_folder: None, installed: Installed::AsNeeded, named, language: None }).0
}

fn streamed(sound: &Sound, count: usize) -> Vec<Frame> {
    let mut stream = sound.stream(|| {});
    (0..count).map(|_| wait_for("the decoder", || stream.next())).collect()
}

#[test]
fn a_stream_has_the_samples_of_the_whole_file_and_loops() {
    let desk = Desk::with_mod(&[]);
    for name in ["tone.mp3", "tone.flac", "tone.ogg"] {
        desk.edit(&format!("assets/sounds/{}", name.replace("tone", &name[5..])), sample(name));
    }
    desk.edit("assets/sounds/short.wav", wav(b"", None));
    desk.edit("assets/sounds/long.wav", long_wav(3));
    let pack = load(&desk, &["m"]);
    assert_eq!(pack.sounds.len(), 5);
    for (id, sound) in &pack.sounds {
        let thrice = sound.samples().unwrap().repeat(3);
        assert!(streamed(sound, thrice.len()) == thrice, "{id}");
    }
}

#[test]
fn only_music_may_be_longer_than_a_sound() {
    let desk = with_tune(&long_wav(700));
    desk.succeed("check m --strict");
    let pack = load_over_base(&desk);
    assert!(streamed(&pack.sounds["tune"], 1000).iter().any(|frame| frame[0] != 0));
    desk.edit(LOOK, "music = 'tune'\nambience = 'tune'");
    assert_mentions(&desk.fail("check m"), &["assets/sounds/tune.wav:1", "limit of 600 seconds"]);
}

#[test]
fn empty_or_faulty_music_is_named_when_checked_and_when_played() {
    for (bytes, cause) in [(&long_wav(0)[..], "no length"), (&long_wav(3)[..1000], "cut short")] {
        let desk = with_tune(bytes);
        assert_mentions(&desk.fail("check m"), &["assets/sounds/tune.wav:1", cause]);
        let pack = load_over_base(&desk);
        let _stream = pack.sounds["tune"].stream(|| {});
        let fault = wait_for("the fault", || pack.asset_faults().pop());
        assert_mentions(&fault.cause, &[cause]);
    }
}

#[test]
fn a_fault_in_a_score_or_its_name_has_a_place() {
    let desk = Desk::with_mod(&[("content/music.toml", "[scores.theme-title.parts.tune]\nnotes = 'A4:4'")]);
    assert_mentions(&desk.fail("check m"), &["content/music.toml:2", "another has 16"]);
    let desk = Desk::with_mod(&[(LOOK, "music = 'theme-titel'")]);
    assert_mentions(&desk.fail("check m"), &["look.toml:1", "did you mean `theme-title`"]);
}

#[test]
fn each_theme_is_a_quiet_loop_with_no_click() {
    let pack = load_over_base(&Desk::with_mod(&[]));
    for name in ["title", "entrapment", "dungeon", "descent", "trials", "thaw"] {
        let sound = &pack.sounds[&format!("theme-{name}")];
        let frames = sound.samples().unwrap();
        assert!((45..=90).contains(&(frames.len() / SAMPLE_RATE as usize)), "{name}");
        let peak = frames.iter().map(|frame| frame[0].abs()).max().unwrap();
        assert!((3_000..10_000).contains(&peak), "{name}: {peak}");
        // A click is a sharp bend in the wave.
        let [a, b, c] = [frames.len() - 1, 0, 1].map(|at| i32::from(frames[at][0]));
        assert!((a - 2 * b + c).abs() < 40, "{name}: {a}, {b}, {c}");
        assert!(streamed(sound, 1000) == frames[..1000], "{name}");
    }
}
