//! Choosing a new game's layout, players, strength and seed.

use cavein_host::content::Command;
use cavein_host::session::{Mode, Options};
use cavein_rules::Seed;
use egui::RichText;

use super::Page;
use crate::ui::shell::{Next, Request};

pub(crate) struct SetUp {
    pub(super) options: Options,
    /// As typed. Empty for any.
    pub(super) seed: String,
}

impl SetUp {
    pub(super) fn show(&mut self, page: &mut Page) {
        let Some(game) = page.shell.pack.games.get(&self.options.game).cloned() else { return page.closed = true };
        let (options, typed) = (&mut self.options, &mut self.seed);
        page.title(page.shell.text("set_up.title"), 760.0);
        page.body(90.0, |ui, shell| {
            let listed = game
                .listings()
                .into_iter()
                .filter(|listing| !listing.hidden && listing.rank.is_none_or(|_| !game.features.ladder.stands_apart));
            let dealt = game.usual_layout().is_none().then(|| (None, shell.text("set_up.dealt")));
            let (ids, names): (Vec<Option<&str>>, Vec<String>) = dealt
                .into_iter()
                .chain(listed.map(|listing| (Some(listing.id.as_str()), listing.name.clone())))
                .unzip();
            let chosen = ids.iter().position(|&id| id == options.layout.as_deref().or(game.usual_layout()));
            if let Some(at) = shell.row(ui, "set_up.layout", |ui, shell| shell.choice(ui, &names, chosen)) {
                options.layout = ids[at].map(String::from);
            }
            if game.depth() > 1 {
                let step =
                    shell.row(ui, "set_up.level", |ui, shell| shell.stepper(ui, &options.level.to_string(), 50.0));
                options.level = options.level.saturating_add_signed(step.unwrap_or(0) as i32).clamp(1, game.depth());
            }
            let (modes, mode) = (game.modes(), options.mode.unwrap_or(game.modes()[0]));
            if modes.len() > 1 {
                let name = |mode: &Mode| {
                    shell.command_name(match mode {
                        Mode::Solitaire => Command::Solitaire,
                        Mode::TwoPeople => Command::TwoPlayers,
                        Mode::AgainstComputer => Command::Rival,
                    })
                };
                let names: Vec<String> = modes.iter().map(name).collect();
                let pressed = shell.row(ui, "set_up.mode", |ui, shell| {
                    shell.choice(ui, &names, modes.iter().position(|&known| known == mode))
                });
                options.mode = pressed.map(|at| modes[at]).or(options.mode);
            }
            let strengths = &game.about.strengths;
            if mode == Mode::AgainstComputer && !strengths.is_empty() {
                let names: Vec<String> = strengths.values().map(|strength| strength.name.to_string()).collect();
                let chosen = options
                    .strength
                    .as_ref()
                    .or(game.about.strength.as_ref())
                    .map_or(Some(0), |id| strengths.get_index_of(id));
                if let Some((id, _)) = shell
                    .row(ui, "set_up.strength", |ui, shell| shell.choice(ui, &names, chosen))
                    .and_then(|at| strengths.get_index(at))
                {
                    options.strength = Some(id.clone());
                    shell.choose_strength(&game.id, id);
                }
            }
        });
        let field = page.shell.row(page.ui, "set_up.seed", |ui, shell| {
            ui.add(
                egui::TextEdit::singleline(typed)
                    .hint_text(shell.text("set_up.any_seed"))
                    .char_limit(40)
                    .desired_width(240.0),
            )
        });
        let seed = Some(typed.trim()).filter(|seed| !seed.is_empty()).map(str::parse::<u64>).transpose();
        match seed {
            Ok(_) => page.shell.note(page.ui, page.shell.text("set_up.bars_scores")),
            Err(_) => drop(
                page.ui.label(RichText::new(page.shell.text("set_up.bad_seed")).small().color(page.shell.look.bad)),
            ),
        }
        let entered = field.lost_focus() && page.shell.take_key("Enter");
        if page.buttons(&["button.start", "button.cancel"]) == Some(0) || entered {
            page.closed = seed.is_ok();
            page.shell.requests.extend(seed.ok().map(|seed| {
                Request::Leave(Next::Start(seed.map(Seed).into_iter().fold(options.again(), Options::with_seed)))
            }));
        }
    }
}
