//! Choosing what to play: a game's options, its ladder of boards, or something left unfinished.

use cavein_host::content::Command;
use cavein_host::editing::Easel;
use cavein_host::session::{Mode, Options, Sketch};
use cavein_host::store::{Clearing, Unfinished};
use cavein_rules::{Message, Seed};
use egui::RichText;

use super::Page;
use crate::ui::board::{Board, Geometry};
use crate::ui::shell::{Next, Request, Shell};
use crate::ui::title::ladder_name;
use crate::ui::widgets::{Button, focus_by_default};

const THUMBNAIL: f32 = 52.0;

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
                .filter(|listing| !listing.hidden && listing.rank.is_none_or(|_| !game.has_daily()));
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
                    shell.change_settings(|settings| settings.strengths.extend([(game.id.clone(), id.clone())]));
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

pub(super) fn ladder(page: &mut Page, id: &str) {
    let Some(game) = page.shell.pack.games.get(id).cloned() else { return page.closed = true };
    let rungs: Vec<_> =
        game.listings().into_iter().filter(|listing| listing.rank.is_some() && !listing.hidden).collect();
    let clearings: Vec<Option<Clearing>> = rungs.iter().map(|rung| page.shell.scores.clearing(id, &rung.id)).collect();
    page.title(page.shell.text(ladder_name(&game)), 800.0);
    page.shell.note(
        page.ui,
        page.shell.say(
            &Message::new("ladder.cleared")
                .with("cleared", clearings.iter().flatten().count())
                .with("count", rungs.len()),
        ),
    );
    page.body(30.0, |ui, shell| {
        let (width, next) =
            (Some(ui.available_width() / 2.0 - THUMBNAIL - 12.0), clearings.iter().position(Option::is_none));
        let easel = Easel::of(&game);
        for first in (0..rungs.len()).step_by(2) {
            ui.horizontal(|ui| {
                for (at, rung) in rungs.iter().enumerate().skip(first).take(2) {
                    thumbnail(ui, shell, easel.as_ref().zip(game.sketch(&rung.id)));
                    let icon = clearings[at].map(|how| if how == Clearing::Unaided { "ui/star" } else { "ui/tick" });
                    let response = Button {
                        icon,
                        width,
                        main: Some(at) == next,
                        ..Button::new(&format!("{}. {}", at + 1, rung.name))
                    }
                    .show(ui, shell);
                    if Some(at) == next {
                        focus_by_default(&response);
                    }
                    if response.clicked() {
                        shell.ask(Request::Leave(Next::Start(Options {
                            layout: Some(rung.id.clone()),
                            ..shell.options_for(id)
                        })));
                    }
                }
            });
        }
    });
    page.buttons(&["button.close"]);
}

fn thumbnail(ui: &mut egui::Ui, shell: &mut Shell, layout: Option<(&Easel, Sketch)>) {
    let (area, _) = ui.allocate_exact_size(egui::Vec2::splat(THUMBNAIL), egui::Sense::hover());
    let Some((easel, canvas)) =
        layout.filter(|_| ui.is_rect_visible(area)).and_then(|(easel, sketch)| Some((easel, easel.canvas(&sketch)?)))
    else {
        return;
    };
    let geometry = Geometry::fit(canvas.grid, area, ui.pixels_per_point());
    let board = Board { painter: ui.painter(), geometry, tint: egui::Color32::WHITE, opacity: 1.0 };
    board.draw_tiles(shell, canvas.grid.cells().zip(canvas.cells.iter().map(|&brush| &easel.brushes[brush].tile)));
}

pub(super) fn unfinished(page: &mut Page, games: &mut Vec<Unfinished>) {
    page.title(page.shell.text("unfinished.title"), 780.0);
    page.body(0.0, |ui, shell| {
        if games.is_empty() {
            shell.note(ui, shell.text("chooser.empty"));
        }
        games.retain(|left| {
            let row = ui.horizontal(|ui| {
                let (resume, discard) =
                    (shell.small_button(ui, "title.continue"), shell.small_button(ui, "unfinished.forget"));
                let entry = Message::new("unfinished.entry")
                    .with("game", &left.save.title)
                    .with("seed", left.save.options.seed.0)
                    .with("moves", left.save.cursor);
                ui.add(egui::Label::new(shell.say(&entry)).truncate());
                shell.requests.extend(resume.then(|| Request::Leave(Next::Resume(left.path.clone()))));
                !discard || std::fs::remove_file(&left.path).is_err()
            });
            row.inner
        });
    });
    page.buttons(&["button.close"]);
    // The title screen reads the folder afresh.
    page.shell.requests.extend(page.closed.then_some(Request::Proceed(Next::Title)));
}
