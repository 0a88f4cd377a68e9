//! `cavein shot` and `cavein gif`.

use std::io::{self, Write};

use cavein_host::session::Session;
use cavein_host::{Library, Sources, unknown, write_file};
use cavein_rules::Verdict;

use super::Failure;
use crate::cli::{GifArgs, PictureArgs, ShotArgs};
use crate::ui::studio::{self, Still};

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

fn play(session: &mut Session, moves: &[String]) -> Result<(), Failure> {
    session.settle();
    for wish in moves {
        // Only what is said after the last move belongs in the picture.
        session.take_news();
        session
            .play(wish)
            .map_err(|refusal| Failure::Usage(format!("--moves: {}", session.strings().say(&refusal))))?;
        session.settle();
    }
    Ok(())
}

pub(super) fn shot(sources: Sources, args: &ShotArgs) -> Result<(), Failure> {
    let (library, session) = played(sources, &args.picture)?;
    let scenes = studio::scene_names(session.content());
    if args.scene == "list" {
        return Ok(writeln!(io::stdout(), "{}", scenes.join("\n"))?);
    } else if !scenes.contains(&args.scene) {
        return Err(Failure::Usage(unknown("scene", &args.scene, scenes)));
    }
    if let Some(cell) = args.point.filter(|&cell| !session.position().view(false).grid.contains(cell)) {
        return Err(Failure::Usage(format!("--point: {cell} is not on the board")));
    }
    let pixels =
        studio::still(library, session, &Still { size: args.size, scene: &args.scene, at: args.at, point: args.point });
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, args.size[0], args.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).map_err(io::Error::from)?;
    Ok(write_file(args.picture.out.as_ref().ok_or(Failure::Usage("--out FILE is needed".into()))?, bytes)?)
}

/// With no save and no moves to show, it films the solver's game.
pub(super) fn gif(sources: Sources, args: &GifArgs) -> Result<(), Failure> {
    let out = args.picture.out.as_ref().ok_or(Failure::Usage("--out FILE is needed".into()))?;
    let (library, mut session) = played(sources, &args.picture)?;
    if args.picture.game.open.is_none() && args.picture.moves.is_empty() {
        let Verdict::Winnable(moves) = session.solve(SOLVER_NODES) else {
            return Err(Failure::Trouble(
                "the solver found no winning game to film; give --open FILE or --moves".into(),
            ));
        };
        play(&mut session, &moves)?;
    }
    let rewound = session.rewound().ok_or(Failure::Trouble("the game does not play the same way twice".into()))?;
    let film = studio::film(library, rewound, args.size, &Default::default());
    Ok(write_file(out, film.map_err(|error| Failure::Trouble(error.to_string()))?)?)
}
