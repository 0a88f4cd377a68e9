//! WAV, Ogg Vorbis, MP3 and FLAC files.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};
use std::ops::ControlFlow;

use file_format::FileFormat;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::formats::Medium;
use super::sound::{Frame, SAMPLE_RATE, frame};
use crate::files::Source;
use crate::problem::{Problem, quote};

/// Of a sound that is decoded whole. Music has no limit.
pub(super) const LONGEST_SECONDS: f64 = 600.0;

/// A file is damaged if it holds less than this part of the length that it states.
const LEAST_PRESENT: f64 = 0.95;

/// Reads only the header.
pub(super) fn vet(source: &Source) -> Result<(), Problem> {
    Track::first(source, &*open(source)?)?;
    Ok(())
}

/// Its length in seconds. Reading stops a little past `most_seconds`.
pub(super) fn examine(source: &Source, most_seconds: f64) -> Result<f64, Problem> {
    read(source, most_seconds, |_, _| ControlFlow::Continue(()))
}

/// Its frames and its length in seconds. Reading stops a little past `LONGEST_SECONDS`.
pub(super) fn decode(source: &Source) -> Result<(Vec<Frame>, f64), Problem> {
    let mut frames = Vec::new();
    let seconds = resample(source, LONGEST_SECONDS, |frame| {
        frames.push(frame);
        ControlFlow::Continue(())
    })?;
    frames.shrink_to_fit();
    Ok((frames, seconds))
}

/// As `read`, but at `SAMPLE_RATE`.
pub(super) fn resample(
    source: &Source,
    most_seconds: f64,
    mut take: impl FnMut(Frame) -> ControlFlow<()>,
) -> Result<f64, Problem> {
    let mut last = [0.0; 2];
    // Where the next frame falls, from 0 at `last` to 1 at `next`.
    let mut place = 1.0;
    read(source, most_seconds, |next, rate| {
        while place <= 1.0 {
            take(frame([0, 1].map(|side| last[side] + (next[side] - last[side]) * place as f32)))?;
            place += f64::from(rate) / f64::from(SAMPLE_RATE);
        }
        place -= 1.0;
        last = next;
        ControlFlow::Continue(())
    })
}

struct Track {
    id: u32,
    decoder: Box<dyn AudioDecoder>,
    stated_seconds: f64,
    /// An MP3's length is an estimate, and one that was cut from another begins with frames that cannot be decoded.
    is_mp3: bool,
}

impl Track {
    fn first(source: &Source, reader: &dyn FormatReader) -> Result<Self, Problem> {
        let track = reader.default_track(TrackType::Audio);
        let Some((track, codec)) = track.and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?))) else {
            return Err(explain(source, Error::Unsupported("no audio track")));
        };
        let rate = codec.sample_rate.unwrap_or_default();
        check_rate(source, rate)?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default());
        Ok(Self {
            id: track.id,
            decoder: decoder.map_err(|error| explain(source, error))?,
            stated_seconds: track.num_frames.unwrap_or_default() as f64 / f64::from(rate),
            is_mp3: codec.codec == CODEC_ID_MP3,
        })
    }
}

fn check_rate(source: &Source, rate: u32) -> Result<(), Problem> {
    if (4_000..=384_000).contains(&rate) {
        return Ok(());
    }
    Err(source.problem(None, format!("this sound has {rate} samples a second, and the limits are 4,000 and 384,000")))
}

fn open(source: &Source) -> Result<Box<dyn FormatReader + '_>, Problem> {
    // An MP3 may begin with anything, so the decoder would search other formats for one, and find noise.
    let is_unknown = FileFormat::from_bytes(&source.bytes) == FileFormat::ArbitraryBinaryData;
    let refusal = || source.problem(None, Medium::Sound.refusal(&source.bytes));
    if !is_unknown && !Medium::Sound.recognises(&source.bytes) {
        return Err(refusal());
    }
    let stream = MediaSourceStream::new(Box::new(Cursor::new(open_ended(&source.bytes))), Default::default());
    let reader =
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default());
    reader.map_err(|error| if is_unknown { refusal() } else { explain(source, error) })
}

/// A program that streams a WAV cannot go back to fill in its lengths. The decoder knows only one way of saying so.
fn open_ended(bytes: &[u8]) -> Cow<'_, [u8]> {
    const UNKNOWN: [u8; 4] = [0xff; 4];
    let &[b'R', b'I', b'F', b'F', a, b, c, d, ..] = bytes else { return bytes.into() };
    let stated = u32::from_le_bytes([a, b, c, d]) as usize;
    if stated >= bytes.len() - 8 {
        return bytes.into();
    }
    let mut bytes = bytes.to_vec();
    bytes[4..8].copy_from_slice(&UNKNOWN);
    if let Some(at) = bytes.windows(8).take(4096).position(|header| header == b"data\0\0\0\0") {
        bytes[at + 4..at + 8].copy_from_slice(&UNKNOWN);
    }
    bytes.into()
}

/// Gives `take` each frame, and how many of them there are to a second, until it breaks or `most_seconds` are past.
/// Returns the seconds read.
fn read(
    source: &Source,
    most_seconds: f64,
    mut take: impl FnMut([f32; 2], u32) -> ControlFlow<()>,
) -> Result<f64, Problem> {
    let mut reader = open(source)?;
    let mut track = Track::first(source, &*reader)?;
    let mut samples: Vec<f32> = Vec::new();
    let mut seconds = 0.0;
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            // One Ogg stream has ended, and another follows.
            Err(Error::ResetRequired) => {
                track = Track::first(source, &*reader)?;
                continue;
            }
            Err(error) => return Err(explain(source, error)),
        };
        let audio = match track.decoder.decode(&packet) {
            Ok(audio) => audio,
            Err(_) if track.is_mp3 => continue,
            Err(error) => return Err(explain(source, error)),
        };
        let rate = audio.spec().rate();
        check_rate(source, rate)?;
        seconds += audio.frames() as f64 / f64::from(rate);
        if seconds.floor() > most_seconds {
            return Ok(seconds);
        }
        audio.copy_to_vec_interleaved(&mut samples);
        for channels in samples.chunks_exact(audio.num_planes().max(1)) {
            if take(stereo(channels), rate).is_break() {
                return Ok(seconds);
            }
        }
    }
    // A length past the limit is what a streamed file states for want of the true one.
    let is_short = track.stated_seconds <= LONGEST_SECONDS && seconds < track.stated_seconds * LEAST_PRESENT;
    let is_damaged = if track.is_mp3 { seconds == 0.0 } else { is_short };
    if is_damaged {
        return Err(explain(source, Error::DecodeError("part of it is missing")));
    }
    Ok(seconds)
}

/// Channels after the first two are heard on both sides.
fn stereo(channels: &[f32]) -> [f32; 2] {
    match *channels {
        [left, right] => [left, right],
        [left, right, ref others @ ..] => {
            let shared: f32 = others.iter().sum();
            [left, right].map(|side| (2.0 * side + shared) / channels.len() as f32)
        }
        _ => [channels[0]; 2],
    }
}

fn explain(source: &Source, error: Error) -> Problem {
    let cause = match error {
        Error::Unsupported(detail) => {
            format!(
                "this sound is damaged, or encoded in a way that is not read; {} ({detail})",
                Medium::Sound.remedy()
            )
        }
        _ => format!("this sound is damaged or cut short; export it again ({})", quote(&error.to_string())),
    };
    source.problem(None, cause)
}
