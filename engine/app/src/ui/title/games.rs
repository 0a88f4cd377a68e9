//! Which cards the title screen has, and what their buttons do.

use cavein_host::session::today;
use cavein_host::store::{Settings, Unfinished};
use cavein_host::{GameContent, Pack};

use super::card::{Card, CardButton};
use crate::ui::action::{Action, Destination};
use crate::ui::games::usual_options;
use crate::ui::kit::gfx::Gfx;

pub(super) fn cards<'a>(gfx: &'a Gfx, settings: &Settings, unfinished: &[Unfinished]) -> Vec<Card<'a>> {
    gfx.pack.games.values().map(|game| game_card(gfx, game, settings, unfinished)).collect()
}

/// Whether there is an unfinished game that no card's Continue leads to.
pub(super) fn has_more_unfinished(pack: &Pack, unfinished: &[Unfinished]) -> bool {
    let on_cards = pack.games.keys().filter(|&id| unfinished.iter().any(|left| left.game == *id)).count();
    unfinished.len() > on_cards
}

fn game_card<'a>(gfx: &'a Gfx, game: &'a GameContent, settings: &Settings, unfinished: &[Unfinished]) -> Card<'a> {
    let button = |id: &str, action: Action| CardButton { label: gfx.text(id), action };
    let options = usual_options(&gfx.pack, settings, &game.id);

    let play = Action::Leave(Destination::Introduce(options.clone()));
    let main_buttons = match unfinished.iter().find(|left| left.game == game.id) {
        Some(left) => {
            let resume = Action::Leave(Destination::Resume(left.path.clone()));
            vec![button("title.continue", resume), button("title.new", play)]
        }
        None => vec![button("title.play", play)],
    };

    let mut small_buttons = Vec::new();
    if game.tutorial.is_some() {
        small_buttons.push(button("title.learn", Action::Leave(Destination::Tutorial(game.id.clone()))));
    }
    if game.listings().iter().any(|listing| listing.rank.is_some()) {
        small_buttons.push(button(game.features.ladder.title, Action::ShowLevels(game.id.clone())));
    }
    if game.features.has_daily
        && let Ok(daily) = options.clone().on_day(&today())
    {
        small_buttons.push(button("title.daily", Action::start(daily)));
    }
    small_buttons.push(button("title.more", Action::ShowSetUp(options)));

    let picture = game.about.card.as_ref().or(game.look.backdrop.as_ref()).unwrap_or(&gfx.pack.theme.backdrop);
    Card { id: &game.id, name: &game.about.name, blurb: &game.about.blurb, picture, main_buttons, small_buttons }
}
