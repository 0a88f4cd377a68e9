//! Sound files, and when they are decoded.

use crate::assets::{load, sample};
use crate::support::{Desk, assert_mentions};

/// The same tone as the samples hold. `lengths` replace those of the whole and of the data.
pub(crate) fn wav(extra_chunk: &[u8], lengths: Option<[u32; 2]>) -> Vec<u8> {
    let level = |at: u16| ((f32::from(at) / 8000.0 * 440.0 * std::f32::consts::TAU).sin() * 16384.0) as i16;
    let data: Vec<u8> = (0..1600).flat_map(|at| [level(at), 0]).flat_map(i16::to_le_bytes).collect();
    let [whole, part] = lengths.unwrap_or([(36 + extra_chunk.len() + data.len()) as u32, data.len() as u32]);
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x02\0\x40\x1f\0\0\0\x7d\0\0\x04\0\x10\0";
    [b"RIFF", &whole.to_le_bytes()[..], format, extra_chunk, b"data", &part.to_le_bytes(), &data].concat()
}

#[test]
fn ordinary_sound_files_keep_their_pitch_length_and_sides() {
    let mut files = vec![
        ("plain.wav", wav(b"", None)),
        ("odd-chunk.wav", wav(b"note\x03\0\0\0abc\0", None)),
        ("ffmpeg-stream.wav", wav(b"", Some([u32::MAX; 2]))),
        ("sox-stream.wav", wav(b"", Some([0x7fff_f024, 0x7fff_f000]))),
        ("unfinished.wav", wav(b"", Some([0; 2]))),
        ("mp3.mp3", sample("tone.mp3")),
        ("flac.flac", sample("tone.flac")),
        ("vorbis.ogg", sample("tone.ogg")),
        ("really-mp3.wav", sample("tone.mp3")),
        ("really-vorbis.opus", sample("tone.ogg")),
    ];
    files.extend(["mu-law.wav", "ms-adpcm.wav", "ima-adpcm.wav"].map(|name| (name, sample(name))));
    let desk = Desk::with_mod(&[]);
    for (name, bytes) in &files {
        desk.edit(&format!("assets/sounds/{name}"), bytes);
    }
    desk.succeed("check m --strict");
    let pack = load(&desk, &["m"]);
    assert_eq!(pack.sounds.len(), files.len());
    for (id, sound) in &pack.sounds {
        let frames = sound.samples().unwrap();
        // ADPCM is padded to whole blocks.
        assert!((8_700..11_500).contains(&frames.len()), "{id} has {} frames", frames.len());
        let tenth = &frames[2_000..6_410];
        let rises = tenth.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count();
        let [left, right] = [0, 1].map(|side| tenth.iter().map(|frame| frame[side]).max().unwrap());
        assert!((43..=45).contains(&rises) && left > 14_000 && right < 2_000, "{id}: {rises}, {left}, {right}");
    }
}

#[test]
fn another_format_is_told_what_it_is_and_what_to_export() {
    for (name, bytes, what) in [
        ("leap.opus", sample("tone.opus"), "Opus"),
        ("leap.ogg", sample("tone.opus"), "Opus"),
        ("leap.m4a", sample("tone.m4a"), "M4A"),
        ("leap.mp3", sample("tone.m4a"), "M4A"),
        ("leap.mid", b"MThd\0\0\0\x06\0\0\0\x01\0\x60".to_vec(), "MIDI"),
    ] {
        let desk = Desk::with_mod(&[]);
        desk.edit(&format!("assets/sounds/{name}"), bytes);
        assert_mentions(&desk.fail("check m --strict"), &[name, what, "export it as WAV"]);
    }
}

#[test]
fn a_sound_is_not_decoded_until_it_is_played_or_checked() {
    let desk = Desk::with_mod(&[]);
    desk.edit("assets/sounds/leap.wav", &wav(b"", None)[..1000]);
    assert_eq!(desk.run("entrapment --mod m").problems(), "");
    assert_mentions(&desk.fail("check m"), &["assets/sounds/leap.wav:1", "cut short"]);
    let pack = load(&desk, &["m"]);
    assert_eq!(pack.asset_faults(), []);
    assert!(pack.sounds["leap"].samples().is_none());
    assert_eq!(pack.asset_faults()[0].file, "assets/sounds/leap.wav");
}

#[test]
fn a_faulty_sound_saved_in_a_running_game_is_reported() {
    let desk = Desk::with_mod(&[]);
    let mut run = desk.run("entrapment --mod m");
    desk.edit("assets/sounds/leap.wav", &wav(b"", None)[..1000]);
    run.wait_until("the problem", |run| run.problems().contains("assets/sounds/leap.wav:1"));
}
