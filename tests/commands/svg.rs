//! SVG pictures: their colours, what is not drawn, and those that would take all time or memory.

use crate::assets::*;
use crate::support::{Desk, assert_mentions};

const SQUARE: &str = "<rect width='100' height='100'";

/// `body` begins on the second line.
fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>\n{body}</svg>")
}

/// Definitions 1 to `levels`, each of which is given its number and the one before.
fn chain(levels: usize, link: impl Fn(usize, usize) -> String) -> String {
    (1..=levels).map(|level| link(level, level - 1)).collect()
}

fn filtered(steps: &str) -> String {
    format!("<filter id='f' x='-9' y='-9' width='99' height='99'>{steps}</filter>{SQUARE} filter='url(#f)'/>")
}

#[test]
fn a_picture_that_would_take_all_time_or_memory_is_a_problem_with_its_line() {
    let nested = |tag: &str, attributes: &str, property: &str| {
        let shape = |id| format!("{SQUARE} {property}='url(#n{id})'/>");
        chain(20, |id, last| format!("<{tag} id='n{id}' {attributes}>{}</{tag}>", shape(last).repeat(5))) + &shape(20)
    };
    let zigzag = |id| format!("<path d='M0 0{}' marker-mid='url(#n{id})'/>", "l1 1".repeat(200));
    let bodies = [
        format!("<pattern id='p' width='400' height='400'><circle r='9'/></pattern>{SQUARE} fill='url(#p)'/>"),
        nested("pattern", "width='1' height='1'", "fill"),
        nested("mask", "", "mask"),
        nested("clipPath", "", "clip-path"),
        chain(30, |id, last| format!("<g id='n{id}'><use href='#n{last}'/><use href='#n{last}'/></g>")),
        chain(5, |id, last| format!("<marker id='n{id}'>{}</marker>", zigzag(last))) + &zigzag(5),
        chain(5_000, |id, last| format!("<mask id='n{id}' mask='url(#n{last})'/>")) + "<path mask='url(#n5000)'/>",
        filtered("<feTurbulence baseFrequency='.1' numOctaves='1000000'/>"),
        filtered(&format!("<feConvolveMatrix order='200' kernelMatrix='{}'/>", "1 ".repeat(40_000))),
        filtered(&"<feGaussianBlur stdDeviation='9'/>".repeat(5_000)),
        "<path d='M0 0L9000 9000' stroke='red' stroke-dasharray='.001'/>".into(),
        "<path d='M0 0A1e300 1e300 0 1 1 1e300 9'/>".into(),
        format!("<style>a {}{{fill:red}}</style>{}{}", "g ".repeat(30), "<g>".repeat(90), "</g>".repeat(90)),
        format!("<style>{}</style>", "a{b:}".repeat(200_000)),
        format!("<g style='{}'/>", "a:b;".repeat(500_000)),
        format!("{SQUARE} filter='{}'/>", "blur(90px) ".repeat(3_000)),
        "<g a='/>'>".repeat(100_000),
        format!("<g {}/>", chain(100_000, |id, _| format!("a{id}='' "))),
        format!(
            "<g style='{}fill:var(--v12)'/>",
            chain(12, |id, last| format!("--v{id}:{};", format!("var(--v{last},red)").repeat(9)))
        ),
    ];
    let mut files: Vec<String> = bodies.iter().map(|body| svg(body)).collect();
    files.push(format!("<!DOCTYPE svg [\n<!ENTITY a '{}'>]>{}", "a".repeat(1 << 20), svg(&"&a;".repeat(100_000))));
    files.push("\n<svg viewBox='0 0 1e-9 1e9'/>".into());
    let desk = Desk::with_mod(&[]);
    for (number, text) in files.iter().enumerate() {
        desk.edit(&format!("assets/{number}.svg"), text);
    }
    let printed = desk.fail("check m");
    for number in 0..files.len() {
        assert_mentions(&printed, &[&format!("assets/{number}.svg:2")]);
    }
    desk.edit(WIZARD, &files[0]);
    assert_mentions(&desk.fail("shot entrapment --mod m --out a.png"), &["wizard.svg:2", "patternUnits"]);
}

#[test]
fn what_only_a_pose_shows_is_costed_too() {
    let line = "<path class='blink' display='none' d='M0 0L9000 9000' stroke='red' stroke-dasharray='.001'/>";
    let desk = Desk::with_mod(&[("assets/a.svg", &svg(line))]);
    assert_mentions(&desk.fail("check m"), &["assets/a.svg:2", "dashes"]);
    let pack = load(&desk, &["m"]);
    assert!(pack.art["a"].draw("", 9).is_some() && pack.art["a"].draw("blink", 9).is_none());
    assert_eq!(pack.asset_faults()[0].line, Some(2));
}

#[test]
fn a_picture_too_costly_at_one_size_is_drawn_smaller() {
    let tile = "<pattern id='p' width='1000' height='1000' patternUnits='userSpaceOnUse'><circle r='9'/></pattern>";
    let desk = Desk::with_mod(&[("assets/a.svg", &svg(&format!("{tile}{SQUARE} fill='url(#p)'/>")))]);
    desk.succeed("check m --strict");
    let pack = load(&desk, &["m"]);
    assert_eq!(pack.art["a"].draw("", 200).unwrap().width, 200);
    assert!((500..1_500).contains(&pack.art["a"].draw("", 4096).unwrap().width));
}

#[test]
fn what_drawing_programs_export_loads_without_a_word() {
    let illustrator = "<?xml version='1.0'?><!-- <svg> --><!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [\
        <!ENTITY ns_ai 'http://ns.adobe.com/AdobeIllustrator/10.0/'><!ENTITY st0 'fill:#F00;'>]>\
        <svg xmlns:i='&ns_ai;' viewBox='0 0 9 9'><style type='text/css'><![CDATA[.st1{display:none;}]]></style><switch>\
        <foreignObject requiredExtensions='&ns_ai;'/><g><rect width='9' height='9' style='&st0;'/>\
        <g class='st1'><text>Notes</text></g></g></switch></svg>";
    let figma = svg("<g filter='url(#s)' clip-path='url(#c)'><rect width='100' height='100' fill='red'/></g><defs>\
        <filter id='s' x='-9' y='-9' width='120' height='120' filterUnits='userSpaceOnUse'><feFlood flood-opacity='0' \
        result='b'/><feOffset in='SourceAlpha' dy='4'/><feGaussianBlur stdDeviation='2'/><feBlend in2='b' result='e'/>\
        <feBlend in='SourceGraphic' in2='e'/></filter><clipPath id='c'><circle r='200'/></clipPath></defs>");
    let inkscape =
        svg("<rect width='100' height='100' style='fill:#f00 icc-color(p, 0, 1, 1, 0);-inkscape-stroke:none'/>\
        <text><tspan> </tspan></text><flowRoot><flowPara/></flowRoot><g style='display:none'><text>Sketch</text></g>\
        <text visibility='hidden'>a</text><defs><text>Unused</text></defs>");
    let desk = Desk::with_mod(&[("assets/a.svg", illustrator), ("assets/b.svg", &figma), ("assets/c.svg", &inkscape)]);
    desk.succeed("check m --strict");
    let pack = load(&desk, &["m"]);
    for id in ["a", "b", "c"] {
        assert_near(pixel(&pack, id, 32, 32), [255, 0, 0, 255], id);
    }
}

#[test]
fn modern_colours_are_drawn_wherever_they_are_written() {
    let colours = [
        "color(display-p3 0.9175 0.2003 0.1386)",
        "oklch(62.8% 0.2577 29.23)",
        "lab(54.29 80.8 69.89)",
        "hwb(0 0% 0%)",
        "hsl(0 100 50)",
        "rgb(255 0 0 / 100%)",
        "var(--main)",
        "var(--unset, rgb(255 0 0))",
    ];
    let desk = Desk::with_mod(&[]);
    for (number, colour) in colours.iter().enumerate() {
        let places = [
            format!("{SQUARE} fill='{colour}'/>"),
            format!("{SQUARE} style='--own:1; fill:blue; fill:{colour}'/>"),
            format!("<style><![CDATA[/* ; */ g > .a {{ fill: {colour} }}]]></style><g>{SQUARE} class='a'/></g>"),
            format!("<linearGradient id='g'><stop stop-color='{colour}'/></linearGradient>{SQUARE} fill='url(#g)'/>"),
        ];
        for (place, body) in places.iter().enumerate() {
            let text = svg(&format!("<style>:root {{ --main: var(--red); --red: #f00 }}</style>{body}"));
            desk.edit(&format!("assets/{number}-{place}.svg"), text);
        }
    }
    desk.succeed("check m --strict");
    let pack = load(&desk, &["m"]);
    for id in pack.art.keys() {
        assert_near(pixel(&pack, id, 32, 32), [255, 0, 0, 255], id);
    }
}

#[test]
fn what_is_left_out_of_a_picture_that_still_draws_is_a_warning() {
    for (body, named) in [
        ("<path fill='color-mix(in srgb, red, blue)'/>", "color-mix(in srgb, red, blue)"),
        ("<path style='fill:var(--nowhere)'/>", "var(--nowhere)"),
        ("<flowRoot><flowPara>Hello</flowPara></flowRoot>", "flowed text"),
        ("<foreignObject><p>Hello</p></foreignObject>", "foreignObject"),
        ("<text class='talk' display='none'>Hello</text>", "a pose would show"),
        ("<pattern width='9' height='9'/>", "patternUnits"),
    ] {
        let desk = Desk::with_mod(&[(WIZARD, &svg(&format!("{SQUARE} style='fill:\nlab(0 0 0)'/>\n{body}")))]);
        assert_mentions(&desk.succeed("check m"), &["warning", "wizard.svg:4", named]);
    }
}

#[test]
fn text_that_would_show_is_refused() {
    let desk = Desk::with_mod(&[(WIZARD, &svg("<defs><text id='t'>Hello</text></defs><use href='#t'/>"))]);
    assert_mentions(&desk.fail("check m"), &["wizard.svg:2", "convert it to paths"]);
}
