//! `cavein shot` and `cavein gif`.

use std::borrow::Borrow;
use std::io::{self, Cursor, Write};
use std::path::Path;
use std::time::Duration;

use cavein_host::session::Session;
use cavein_host::{Library, Pack, Sources, unknown, write_file};
use cavein_rules::{Budget, Verdict};
use image::{ColorType, ImageFormat};
use indicatif::{ProgressBar, ProgressFinish};

use super::Failure;
use super::progress::with_bar;
use crate::cli::{GifArgs, PictureArgs, ShotArgs};
use crate::ui::capture::{self, Still};

const SOLVER_NODES: u64 = 50_000_000;

fn played(sources: Sources, args: &PictureArgs) -> Result<(Library, Session), Failure> {
    let library = Library::open(sources, || {});
    let errors = library.errors();
    if !errors.is_empty() {
        return Err(Failure::Problems(errors));
    }
    let mut session = args.game.session(library.pack())?;
    play(&mut session, &args.moves)?;
    Ok((library, session))
}

fn play(session: &mut Session, moves: &[impl Borrow<str>]) -> Result<(), Failure> {
    session.settle();
    for wish in moves {
        // Only what is said after the last move belongs in the picture.
        session.take_news();
        session
            .play(wish.borrow())
            .map_err(|refusal| Failure::Usage(format!("--moves: {}", session.strings().say(&refusal))))?;
        session.settle();
    }
    Ok(())
}

pub(super) fn shot(sources: Sources, args: &ShotArgs) -> Result<(), Failure> {
    let (library, session) = played(sources, &args.picture)?;
    let scenes = capture::scene_names(session.content());
    if args.scene == "list" {
        return Ok(writeln!(io::stdout(), "{}", scenes.join("\n"))?);
    } else if !scenes.contains(&args.scene) {
        return Err(Failure::Usage(unknown("scene", &args.scene, scenes)));
    }
    if let Some(cell) = args.point.filter(|&cell| !session.position().view(false).grid.contains(cell)) {
        return Err(Failure::Usage(format!("--point: {cell} is not on the board")));
    }
    let (out, format) = destination(&args.picture, &[ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP])?;
    let pack = library.pack().clone();
    let pixels = capture::still(
        library,
        session,
        &Still { size: args.size, scene: &args.scene, at: args.at, point: args.point },
    );
    all_drawn(&pack)?;
    let mut bytes = Cursor::new(Vec::new());
    image::write_buffer_with_format(&mut bytes, &pixels, args.size[0], args.size[1], ColorType::Rgb8, format)
        .map_err(|error| Failure::Trouble(error.to_string()))?;
    Ok(write_file(out, bytes.into_inner())?)
}

/// With no save and no moves to show, it films the solver's game.
pub(super) fn gif(sources: Sources, args: &GifArgs) -> Result<(), Failure> {
    let (out, _) = destination(&args.picture, &[ImageFormat::Gif])?;
    let (library, mut session) = played(sources, &args.picture)?;
    // The bar is drawn only on a terminal.
    let bar = ProgressBar::new_spinner().with_message("solving").with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    if args.picture.game.open.is_none() && args.picture.moves.is_empty() {
        let (Verdict::Winnable(moves), _) = session.solve(&Budget::nodes(SOLVER_NODES)) else {
            return Err(Failure::Trouble(
                "the solver found no winning game to film; give --open FILE or --moves".into(),
            ));
        };
        play(&mut session, &moves)?;
    }
    let rewound = session.rewound().ok_or(Failure::Trouble("the game does not play the same way twice".into()))?;
    let pack = library.pack().clone();
    bar.finish_and_clear();
    let film = with_bar("moves", |progress| capture::film(library, rewound, args.size, progress));
    all_drawn(&pack)?;
    Ok(write_file(out, film.map_err(|error| Failure::Trouble(error.to_string()))?)?)
}

/// `--out`, and which of `formats` its ending asks for. With no ending, that is the first.
fn destination<'a>(args: &'a PictureArgs, formats: &[ImageFormat]) -> Result<(&'a Path, ImageFormat), Failure> {
    let out = args.out.as_ref().ok_or(Failure::Usage("--out FILE is needed".into()))?;
    let Some(ending) = out.extension() else { return Ok((out, formats[0])) };
    match ImageFormat::from_extension(ending) {
        Some(format) if formats.contains(&format) => Ok((out, format)),
        _ => {
            let endings: Vec<&str> = formats.iter().map(|format| format.extensions_str()[0]).collect();
            let endings = endings.join(" or .");
            Err(Failure::Usage(format!(
                "--out: a .{} file cannot be written; end the name in .{endings}",
                ending.display()
            )))
        }
    }
}

/// Some faults are found only when a picture is drawn.
fn all_drawn(pack: &Pack) -> Result<(), Failure> {
    let faults = pack.asset_faults();
    if faults.is_empty() { Ok(()) } else { Err(Failure::Problems(faults)) }
}
