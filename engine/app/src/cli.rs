//! The command line. Every name here is promised to later releases.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

/// Turn-based grid games in which the floor falls away. With no command, opens the title screen.
#[derive(Parser)]
#[command(
    name = "cavein",
    version,
    after_help = "Settings, scores, saves and installed mods are kept in $CAVEIN_HOME, or else the platform's data folder."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// Lay a mod (a folder or a zip) over the game. Repeatable; the later wins
    #[arg(long = "mod", value_name = "DIR", global = true)]
    pub(crate) mods: Vec<PathBuf>,
    /// Use this translation, whatever the settings say
    #[arg(long, value_name = "ID", global = true)]
    pub(crate) language: Option<String>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Open the window straight into a game
    Play(GameArgs),
    /// Open a game with the workbench beside it
    Edit(GameArgs),
    /// Play with no window: one command a line from standard input
    Run {
        #[command(flatten)]
        game: GameArgs,
        /// Reply with one line of JSON for each line read
        #[arg(long)]
        json: bool,
    },
    /// List the games and campaigns, with their boards, maps or levels
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Check the base game and these mods, and print every problem
    Check {
        /// Mods to check, as folders or zips
        #[arg(value_name = "DIR")]
        folders: Vec<PathBuf>,
        /// Print the problems as JSON
        #[arg(long)]
        json: bool,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
    },
    /// Say whether a board or a dungeon can be won, and how
    Solve(SolveArgs),
    /// Propose winnable variants of a board, map or level, hardest first
    Suggest(SuggestArgs),
    /// Play many games with a bot, and report on each level
    Sim(SimArgs),
    /// Draw a position or a screen to a PNG, with no window
    Shot(ShotArgs),
    /// Draw a whole game as an animated GIF, with no window
    Gif(GifArgs),
    /// Make, inspect, share and install mods
    #[command(subcommand)]
    Mod(ModCommand),
    /// Make one program that is a mod's games and no others
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Where to write the program
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// A Cave-In program for another system [default: this one]
        #[arg(long, value_name = "FILE")]
        runtime: Option<PathBuf>,
        /// Leave the program unchanged, so that it can be signed, and put the mod in a file beside it
        #[arg(long)]
        beside: bool,
    },
    /// Print the credits, and the licences that this program carries
    Licences,
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Args, Clone)]
pub(crate) struct GameArgs {
    /// `entrapment`, `dungeon`, or a game that a mod adds
    pub(crate) game: String,
    /// Deal from this number, so that the game can be had again
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// An Entrapment board
    #[arg(long, value_name = "ID", conflicts_with = "map")]
    pub(crate) board: Option<String>,
    /// A drawn dungeon map, or a level of a Lua game
    #[arg(long, value_name = "ID")]
    pub(crate) map: Option<String>,
    /// Begin on this numbered level
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) level: u32,
    /// How many people play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    pub(crate) players: u8,
    /// The players of a Lua game that people take, such as 2 or 1,3. The computer has the rest
    #[arg(long, value_name = "N,N", value_delimiter = ',', conflicts_with_all = ["players", "rival"])]
    pub(crate) seats: Vec<u8>,
    /// Play the dungeon against the computer
    #[arg(long, conflicts_with = "players")]
    pub(crate) rival: bool,
    /// How well the computer plays
    #[arg(long, value_name = "ID")]
    pub(crate) strength: Option<String>,
    /// Play today's game, or that of a date such as 2030-01-31
    #[arg(long, value_name = "DATE", num_args = 0..=1, conflicts_with_all = ["seed", "board", "map", "level"])]
    pub(crate) daily: Option<Option<String>>,
    /// Take the first deal of each level, even if it cannot be won
    #[arg(long)]
    pub(crate) unchecked: bool,
    /// Open a saved game, whose own board, seed and players apply instead of these. Not for `sim`
    #[arg(long, value_name = "FILE")]
    pub(crate) open: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Count an Entrapment board's routes, in all and from each square
    #[arg(long)]
    pub(crate) count: bool,
    /// Count an Entrapment board's tours
    #[arg(long)]
    pub(crate) tours: bool,
    /// Say `unknown` after searching this many nodes
    #[arg(long, value_name = "NODES", default_value_t = 100_000_000)]
    pub(crate) budget: u64,
    /// Say `unknown` rather than let the search hold more than this many megabytes
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub(crate) memory: u32,
    /// Give a shortest solution or none
    #[arg(long)]
    pub(crate) shortest: bool,
}

#[derive(Args)]
pub(crate) struct SuggestArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// How many variants to give, up to 50. More take longer, and are harder
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=50))]
    pub(crate) count: u8,
    /// Look for fewer moves and cells at the same difficulty, rather than for harder variants
    #[arg(long)]
    pub(crate) simpler: bool,
    /// Cells to leave as they are, such as a1,b3
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    pub(crate) lock: Vec<cavein_rules::Cell>,
    /// How many candidates to solve at once, up to 255 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    pub(crate) threads: Option<u8>,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct SimArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// How many games to play. Their seeds count up from --seed, or from 1
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    pub(crate) games: u64,
    /// A script in scripts/GAME/bots/ or scripts/bots/ [default: careful if the game has it, else random]
    #[arg(long, value_name = "ID")]
    pub(crate) bot: Option<String>,
    /// How many games to play at once, up to 255 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    pub(crate) threads: Option<u8>,
    /// Play the same seeds again with this mod as well, and show the change
    #[arg(long, value_name = "DIR")]
    pub(crate) compare: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Also report how often each line is heard, which repeat and which are never reached
    #[arg(long)]
    pub(crate) dialogue: bool,
    /// Also write the table as CSV
    #[arg(long, value_name = "FILE.csv")]
    pub(crate) csv: Option<PathBuf>,
    /// Also draw the difficulty curve
    #[arg(long, value_name = "FILE.svg")]
    pub(crate) chart: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct PictureArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// Where to write it
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Moves to play first, separated by commas
    #[arg(long, value_name = "MOVES", value_delimiter = ',')]
    pub(crate) moves: Vec<String>,
}

#[derive(Args)]
pub(crate) struct ShotArgs {
    #[command(flatten)]
    pub(crate) picture: PictureArgs,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = size)]
    pub(crate) size: [u32; 2],
    /// A screen or a cut-scene; `list` names them all
    #[arg(long, value_name = "ID", default_value = "game")]
    pub(crate) scene: String,
    /// The moment of a cut-scene [default: two fifths of the way through]
    #[arg(long, value_name = "SECONDS")]
    pub(crate) at: Option<f32>,
    /// Point at this cell, to show its preview
    #[arg(long, value_name = "CELL")]
    pub(crate) point: Option<cavein_rules::Cell>,
}

#[derive(Args)]
pub(crate) struct GifArgs {
    #[command(flatten)]
    pub(crate) picture: PictureArgs,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "640x480", value_parser = size)]
    pub(crate) size: [u32; 2],
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (160..=4096).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("write a width and a height from 160 to 4096, such as 1280x800".into())
}

#[derive(Subcommand)]
pub(crate) enum ModCommand {
    /// Make a working mod, ready for an editor
    New {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Make a whole Lua game, whose id is the folder's name
        #[arg(long)]
        game: bool,
        /// Make a campaign that stands beside this game, whose id is the folder's name
        #[arg(long, value_name = "GAME", conflicts_with = "game")]
        extends: Option<String>,
    },
    /// List the mods in load order, and say why any is not wholly loaded
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Check a mod, and zip it for sharing
    Pack {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Where to write it [default: ID-VERSION.zip]
        #[arg(long, value_name = "FILE.zip")]
        out: Option<PathBuf>,
    },
    /// Install a mod from a folder or a zip, and switch it on
    Install { path: PathBuf },
    /// Remove an installed mod. Its files are set aside, not deleted
    Uninstall { id: String },
    /// Switch an installed mod on
    Enable { id: String },
    /// Switch an installed mod off
    Disable { id: String },
    /// Copy a base file into a mod to start from. Alone, lists the base files
    Copy {
        #[arg(requires = "folder")]
        file: Option<String>,
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
    /// Show the merged content, and which mod set each value
    Show {
        /// Only files whose path holds this text
        file: Option<String>,
        /// Only what mods have set
        #[arg(long)]
        changed: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Report what a language leaves untranslated. Given a mod, add the missing ids to its language file
    Translate {
        #[arg(value_name = "LANGUAGE")]
        id: String,
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
        /// Add only the mod's own texts, and none of the base game's
        #[arg(long, requires = "folder")]
        own: bool,
    },
    /// Write a mod's own texts as CSV, to translate (with --language) or to rewrite
    ExportText {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Where to write the sheet
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// With --language, add every text of the base game and of the mod's dependencies
        #[arg(long)]
        all: bool,
    },
    /// Read a sheet back into a mod: its translations with --language, and otherwise its sources
    ImportText {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        file: PathBuf,
    },
    /// Write or refresh the schemas and Lua stubs in a mod
    Editor {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}
