//! For driving the window from outside. When CAVEIN_LANDMARKS names a file, each frame writes there what it shows and
//! where, so that tests and benchmarks can aim real clicks. It is not a stable interface.

use std::path::PathBuf;
use std::time::Duration;

use egui::{FullOutput, Shape};
use serde_json::{Value, json};

use super::application::Application;

pub(super) struct Landmarks(PathBuf);

impl Landmarks {
    pub(super) fn from_environment() -> Option<Self> {
        std::env::var_os("CAVEIN_LANDMARKS").map(|path| Self(path.into()))
    }

    pub(super) fn write(&self, mut shown: Value, took: Duration) {
        shown["frame_ms"] = (took.as_secs_f64() * 1000.0).into();
        let draft = self.0.with_extension("draft");
        let _ = std::fs::write(&draft, shown.to_string()).and_then(|()| std::fs::rename(&draft, &self.0));
    }
}

pub(super) fn describe(app: &impl Application, output: &FullOutput) -> Value {
    let in_pixels = |place: egui::Pos2| [place.x, place.y].map(|value| (value * output.pixels_per_point).round());
    let texts = output.shapes.iter().filter_map(|part| {
        let Shape::Text(text) = &part.shape else { return None };
        let centre = text.pos + text.galley.rect.center().to_vec2();
        part.clip_rect.contains(centre).then(|| json!({"text": text.galley.text(), "at": in_pixels(centre)}))
    });
    let status = app.status();
    let cells: Value =
        status.cells.into_iter().map(|(cell, centre)| (cell.to_string(), json!(in_pixels(centre)))).collect();
    json!({
        "frame": app.context().cumulative_pass_nr(),
        "busy": status.busy,
        "texts": texts.collect::<Value>(),
        "cells": cells,
        "state": status.game,
    })
}
