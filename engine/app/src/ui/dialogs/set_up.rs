//! Choosing a new game's layout, players, strength and seed.

use cavein_host::GameContent;
use cavein_host::content::Command;
use cavein_host::session::{Mode, Options};
use cavein_rules::{Message, Seed};
use egui::{RichText, TextEdit, Ui};

use super::page::Page;
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;

pub(crate) struct SetUp {
    options: Options,
    /// As typed. Empty for any.
    seed: String,
}

impl SetUp {
    pub(crate) fn new(options: Options) -> Self {
        Self { options, seed: String::new() }
    }

    pub(super) fn show(&mut self, page: &mut Page) {
        let gfx = page.gfx;
        let Some(game) = gfx.pack.games.get(&self.options.game) else {
            page.closed = true;
            return;
        };
        page.title(gfx.text("set_up.title"), 760.0);
        page.body(90.0, |ui, actions| {
            self.layout(ui, gfx, game);
            let level = &mut self.options.level;
            if game.depth() > 1
                && let Some(step) = gfx.row(ui, "set_up.level", |ui| gfx.stepper(ui, &level.to_string(), 50.0))
            {
                *level = level.saturating_add_signed(step as i32);
            }
            *level = (*level).clamp(1, game.depth());
            if game.features.has_checked_deals {
                let choices = [(false, "set_up.checked"), (true, "set_up.unchecked")];
                let chosen = gfx.row(ui, "set_up.deal", |ui| gfx.options(ui, &choices, Some(self.options.unchecked)));
                self.options.unchecked = chosen.unwrap_or(self.options.unchecked);
            }
            let has_computer = match game.features.seats {
                ..=1 => self.mode(ui, gfx, game) == Mode::AgainstComputer,
                _ => self.seats(ui, gfx, game),
            };
            if has_computer && !game.about.strengths.is_empty() {
                self.strength(ui, gfx, game, actions);
            }
        });
        let field = gfx.row(page.ui, "set_up.seed", |ui| {
            ui.add(
                TextEdit::singleline(&mut self.seed)
                    .hint_text(gfx.text("set_up.any_seed"))
                    .char_limit(40)
                    .desired_width(240.0),
            )
        });
        let options = self.chosen_options();
        if options.is_some() {
            gfx.note(page.ui, gfx.text("set_up.bars_scores"));
        } else {
            page.ui.label(RichText::new(gfx.text("set_up.bad_seed")).small().color(gfx.style.bad));
        }
        let entered = field.lost_focus() && page.key.take_named("Enter");
        if page.buttons(&["button.start", "button.cancel"]) == Some("button.start") || entered {
            page.closed = options.is_some();
            if let Some(options) = options {
                page.actions.push(Action::start(options));
            }
        }
    }

    /// `None` if the seed is not a number.
    fn chosen_options(&self) -> Option<Options> {
        match self.seed.trim() {
            "" => Some(self.options.again()),
            typed => Some(self.options.again().with_seed(Seed(typed.parse().ok()?))),
        }
    }

    fn layout(&mut self, ui: &mut Ui, gfx: &Gfx, game: &GameContent) {
        let (mut ids, mut names) = (Vec::new(), Vec::new());
        if game.usual_layout().is_none() {
            ids.push(None);
            names.push(gfx.text("set_up.dealt"));
        }
        for listing in game.listings() {
            let is_only_on_the_ladder = listing.rank.is_some() && game.features.ladder.stands_apart;
            if !listing.hidden && !is_only_on_the_ladder {
                ids.push(Some(listing.id.as_str()));
                names.push(listing.name.clone());
            }
        }
        let chosen = ids.iter().position(|&id| id == self.options.layout.as_deref().or(game.usual_layout()));
        if names.len() > 1
            && let Some(at) = gfx.row(ui, "set_up.layout", |ui| gfx.choice(ui, &names, chosen))
        {
            self.options.layout = ids[at].map(String::from);
        }
    }

    /// Returns the one shown as chosen.
    fn mode(&mut self, ui: &mut Ui, gfx: &Gfx, game: &GameContent) -> Mode {
        let modes = game.modes();
        let mode = self.options.mode.unwrap_or(modes[0]);
        if modes.len() > 1 {
            let names: Vec<String> = modes.iter().map(|&mode| gfx.command_name(command_for(mode))).collect();
            let chosen = modes.iter().position(|&known| known == mode);
            if let Some(at) = gfx.row(ui, "set_up.mode", |ui| gfx.choice(ui, &names, chosen)) {
                self.options.mode = Some(modes[at]);
            }
        }
        mode
    }

    /// A button for each, which swaps a person and the computer. True if the computer has any.
    fn seats(&mut self, ui: &mut Ui, gfx: &Gfx, game: &GameContent) -> bool {
        let mut people = match (&self.options.seats, self.options.mode) {
            (Some(seats), _) => seats.clone(),
            (None, Some(Mode::TwoPeople)) => vec![1, 2],
            (None, _) => vec![game.features.usual_seat],
        };
        let label = |seat: u8| {
            let id = if people.contains(&seat) { "set_up.person" } else { "set_up.computer" };
            gfx.say(&Message::new(id).with("number", seat))
        };
        let labels: Vec<String> = (1..=game.features.seats).map(label).collect();
        if let Some(at) = gfx.row(ui, "set_up.seats", |ui| gfx.choice(ui, &labels, None)) {
            let seat = at as u8 + 1;
            if !people.contains(&seat) {
                people.push(seat);
            } else if people.len() > 1 {
                people.retain(|&other| other != seat);
            } else {
                // Somebody must play, so the only person moves along.
                people = vec![seat % game.features.seats + 1];
            }
            self.options = self.options.clone().with_seats(people.clone());
        }
        people.len() < game.features.seats.into()
    }

    fn strength(&mut self, ui: &mut Ui, gfx: &Gfx, game: &GameContent, actions: &mut Vec<Action>) {
        let strengths = &game.about.strengths;
        let names: Vec<String> = strengths.values().map(|strength| strength.name.to_string()).collect();
        let current = self.options.strength.as_ref().or(game.about.strength.as_ref());
        let chosen = current.map_or(Some(0), |id| strengths.get_index_of(id));
        if let Some(at) = gfx.row(ui, "set_up.strength", |ui| gfx.choice(ui, &names, chosen))
            && let Some((id, _)) = strengths.get_index(at)
        {
            self.options.strength = Some(id.clone());
            actions.push(Action::remember_strength(&game.id, id));
        }
    }
}

fn command_for(mode: Mode) -> Command {
    match mode {
        Mode::Solitaire => Command::Solitaire,
        Mode::TwoPeople => Command::TwoPlayers,
        Mode::AgainstComputer => Command::Rival,
    }
}
