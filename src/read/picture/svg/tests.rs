//! What an SVG's styles, fonts and odd elements come to. `tests/outside` compares with Chromium.

use std::io::Write;

use image::RgbaImage;

use super::Svg;
use super::reading::Reading;

const SQUARE: &str = r#"width="100" height="100""#;
const XHTML: &str = r#"xmlns="http://www.w3.org/1999/xhtml""#;

fn file(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
}

fn read(bytes: impl AsRef<[u8]>) -> Svg {
    Svg::read(bytes.as_ref(), Reading::Full).unwrap().unwrap()
}

fn page(bytes: impl AsRef<[u8]>) -> RgbaImage {
    read(bytes).render_page(100).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Svg::read(bytes.as_ref(), Reading::Full).unwrap_err().to_string()
}

fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind},{}", bytes.iter().map(|byte| format!("%{byte:02x}")).collect::<String>())
}

fn font_face(descriptors: &str, font: &[u8]) -> String {
    let url = data_url("font/ttf", font);
    format!(
        "<style>@font-face{{font-family:'Brand';{descriptors};src:url(a.woff),url({url})}}</style>"
    )
}

#[test]
fn styles_come_to_the_colour_that_a_browser_paints() {
    for (sheet, attributes) in [
        ("", r#"fill="rgb(0 0 255 / 100%)""#),
        ("", r#"fill="oklch(45.2% 0.3133 264.05)""#),
        ("", r#"style="fill:red;fill:color(display-p3 0 0 0.96)""#),
        ("", r##"style="fill:#00f icc-color(Coated, 1, 0.5, 0, 0)""##),
        ("", r#"style="fill:blue;fill:nonsense(1)""#),
        ("", r#"fill="var(--no, var(--neither, rgb(0, 0, 255)))""#),
        ("", r#"fill="light-dark(blue, red)""#),
        ("", r#"color="blue" fill="currentcolor""#),
        ("", r#"style="--a:1;font:9px/1 serif;x:calc((1px));/* ; */FILL:blue""#),
        (":root{--a:var(--b);--b:blue} svg{--b:red}", r#"fill="var(--a, red)""#),
        ("svg{--a:var(--a)}", r#"fill="var(--a, blue)""#),
        ("g{fill:blue}", r#"fill="red" style="fill:var(--no)""#),
        ("g{fill:blue}", r#"fill="undefined""#),
        ("rect{fill:blue!important} #a{fill:red}", r#"id="a" style="fill:red""#),
        ("@import 'a;b'; rect{fill:blue} @media (prefers-color-scheme:dark){rect{fill:red}}", ""),
        ("@media screen and (prefers-color-scheme: light){rect{fill:blue}}", ""),
    ] {
        let body = format!("<style>{sheet}</style><g><rect {SQUARE} {attributes}/></g>");
        assert_eq!(page(file(&body))[(50, 50)].0, [0, 0, 255, 255], "{body}");
    }
}

#[test]
fn each_use_passes_on_its_own_variables() {
    let picture = page(file(
        r##"<symbol id="a"><rect width="50" height="100" fill="var(--c, lime)"/></symbol>
        <g style="--c:red"><use href="#a"/></g><use href="#a" x="50" style="--c:blue"/>
        <use href="#a" y="50"/>"##,
    ));
    let found = [(25, 25), (75, 25), (25, 75)].map(|place| picture[place].0);
    assert_eq!(found, [[255, 0, 0, 255], [0, 0, 255, 255], [0, 255, 0, 255]]);
}

#[test]
fn an_angular_gradient_turns_clockwise_from_its_start() {
    let stops = "from 90deg,rgba(255, 0, 0, 1) 0deg,red 90deg,blue 25%,blue 360deg";
    let div = format!(r#"<div {XHTML} style="background:conic-gradient({stops});opacity:1"/>"#);
    let picture = page(file(&format!("<foreignObject {SQUARE}>{div}</foreignObject>")));
    let reds = [(75, 25), (75, 75), (25, 75), (25, 25)].map(|place| picture[place][0]);
    assert_eq!(reds, [0, 255, 0, 0]);
}

#[test]
fn what_cannot_be_drawn_is_named_unless_it_would_not_show() {
    let html = format!("<foreignObject {SQUARE}><p {XHTML}>Hi</p></foreignObject>");
    let flowed = "<flowRoot><flowPara>Hi</flowPara></flowRoot>";
    let with_disc = |part: &str| file(&format!(r#"<circle r="90"/>{part}"#));
    for (part, cause) in [
        (html.as_str(), "foreignObject cannot be drawn; export it as a PNG"),
        (flowed, "Object to Path"),
        (r#"<meshgradient id="m"/><circle r="9" fill="url(#m)"/>"#, "mesh gradient"),
        (r#"<circle r="9" fill="color-mix(in srgb, red, blue)"/>"#, "color-mix()"),
        (r#"<image href="data:image/png;base64,A"/>"#, "base64 is damaged"),
        ("<text y='50'>\u{10fffd}</text>", "U+10FFFD"),
    ] {
        assert!(refusal(with_disc(part)).contains(cause), "{part}");
    }
    for part in [
        format!("<switch>{html}<g/></switch>"),
        format!(r#"<defs>{html}<meshgradient id="m"/></defs><g display="none">{flowed}</g>"#),
        "<flowRoot><flowPara/></flowRoot>".into(),
    ] {
        assert!(page(with_disc(&part)) == page(with_disc("")), "{part}");
    }
}

#[test]
fn an_embedded_picture_is_known_by_its_bytes() {
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = RgbaImage::from_pixel(4, 4, [9, 8, 7, 255].into());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    for label in ["img/png", "image/jpeg"] {
        let body = format!(r#"<image {SQUARE} href="{}"/>"#, data_url(label, png.get_ref()));
        assert_eq!(page(file(&body))[(50, 50)], picture[(0, 0)]);
    }
}

#[test]
fn a_file_may_be_zipped_or_in_another_encoding() {
    let zipped = |bytes: &[u8]| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(bytes).and_then(|()| gzip.finish()).unwrap()
    };
    let plain = file(r#"<text y="50" font-size="20">Café &amp;</text>"#);
    let declared = |encoding| format!("<?xml version='1.0' encoding='{encoding}'?>{plain}");
    let latin_1: Vec<_> = declared("ISO-8859-1").chars().map(|letter| letter as u8).collect();
    let utf_16 = "\u{feff}".encode_utf16().chain(plain.encode_utf16()).flat_map(u16::to_le_bytes);
    for bytes in [zipped(&latin_1), utf_16.collect(), declared("UTF-16").into(), latin_1] {
        assert!(page(bytes) == page(&plain));
    }
    assert!(refusal(&zipped(plain.as_bytes())[..40]).contains("truncated"));
    assert!(refusal(zipped(&vec![b'<'; 17_000_000])).contains("16 MB"));
}

#[test]
fn text_takes_the_embedded_face_of_its_weight() {
    let (regular, bold) = (dejavu::serif::regular(), dejavu::serif::bold());
    let faces = font_face("font-weight:bold", bold) + &font_face("", regular);
    let text =
        |weight| format!(r#"<text y="50" font-family="BRAND" font-weight="{weight}">Acme</text>"#);
    for (weight, font) in [(400, regular), (800, bold)] {
        let svg = file(&(faces.clone() + &text(weight)));
        assert!(page(&svg) == page(file(&(font_face("", font) + &text(400)))));
        assert!(read(&svg).borrowed_fonts().is_empty());
    }
}

#[test]
fn a_stand_in_is_named_and_the_page_grows_to_hold_it() {
    let svg = |families| {
        let text = format!(r#"<text y="60" font-size="40" font-family="{families}">HHHHHH</text>"#);
        let face = font_face("", dejavu::serif::bold());
        let frame = format!(r#"<clipPath id="c"><rect {SQUARE}/></clipPath>"#);
        let content = format!(r#"<g clip-path="url(#c)"><rect {SQUARE} fill="white"/>{text}</g>"#);
        read(file(&[face, frame, content].concat()))
    };
    let stand_in = svg("No Such Family, Brand");
    assert_eq!(stand_in.borrowed_fonts(), ["DejaVuSerif-Bold"]);
    assert!((220..230).contains(&stand_in.longer_side()));
    let picture = stand_in.render_content(200).unwrap();
    assert_eq!(picture[(199, 0)].0, [255; 4]);
    assert!((0..picture.height()).any(|y| picture[(198, y)][0] < 128), "the last letter is whole");
    // Its maker saw the same font run off the page.
    assert_eq!(svg("Brand").longer_side(), 100);
}

#[test]
fn variables_cannot_multiply_without_end() {
    let level = |n| format!("--v{n}:{};", format!("var(--v{})", n + 1).repeat(9));
    let levels: String = (0..12).map(level).collect();
    let body = format!(r#"<rect style="{levels}--v12:{};fill:var(--v0)"/>"#, "a".repeat(9999));
    assert!(refusal(file(&body)).contains("64 MB"));
}

#[test]
fn what_would_crash_or_stall_the_renderer_is_refused() {
    let tile = |side| {
        let pattern =
            format!(r#"<pattern id="p" width="{side}" height="{side}"><circle r="9"/></pattern>"#);
        file(&format!(r#"{pattern}<g transform="scale(9)"><rect {SQUARE} fill="url(#p)"/></g>"#))
    };
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(100_000));
    for (svg, cause) in [
        (tile(2.3), "a pattern's tile"),
        (file("<circle r='1e9'/>"), "a shape is over"),
        (file("<path d='M0 -2e9L3 1 0 3z'/>"), "a shape is over"),
        (
            file(
                "<filter id='f' height='1e38'><feFlood/></filter><circle r='9' filter='url(#f)'/>",
            ),
            "too large",
        ),
        (file(&format!("<text>{}</text>", "é".repeat(50_001))), "50000 characters"),
        (entity + &file(&"&a;".repeat(10_001)), "its entities"),
    ] {
        assert!(refusal(&svg).contains(cause), "{cause}");
        assert!(Svg::read_verbatim(svg.as_bytes()).is_none(), "{cause}");
    }
    let sliver = read("<svg viewBox='0 0 100 1e-30'><circle r='9'/></svg>");
    assert!(sliver.render_page(100).is_none());
    assert_eq!(page(tile(2.2))[(5, 5)][3], 255);
    assert_eq!(page(file("<rect width='1e8' height='1e8'/>"))[(5, 5)][3], 255);
}

/// The numbers of the stripes, out of five, that a rule with this selector paints.
fn selected(selector: &str, reading: Reading) -> String {
    let stripes = r#"<rect id="1st" width="20" height="100"/> <!-- -->
        <rect class="a w-1/2" x="20" width="20" height="100"/>
        <path id="icon-top" class="a b" d="M40 0h20v100H40z"/>
        <rect x="60" width="20" height="100"> </rect>
        <g lang="en-GB"><rect x="80" width="20" height="100"/></g>"#;
    let style = format!("<style>path,rect{{fill:black}} {selector}{{fill:red}}</style>");
    let svg = Svg::read(file(&format!("{style}<g>{stripes}</g>")).as_bytes(), reading);
    let picture = svg.unwrap().unwrap().render_page(100).unwrap();
    (1..=5).filter(|n| picture[(20 * n - 10, 50)][0] > 0).map(|n| n.to_string()).collect()
}

#[test]
fn selectors_pick_what_a_browser_would_and_a_backdrop_follows_only_basic_ones() {
    for (selector, expected, in_a_backdrop) in [
        (".a.b, g>g rect", "35", "35"),
        (":root > g > :first-child", "1", "1"),
        (".a + *", "34", "34"),
        ("[lang|=en] [x='80']", "5", "5"),
        ("rect:hover, rect::before, #1st, .a >, *", "", ""),
        ("rect:not(.a, :first-child)", "4", ""),
        ("rect:not(:hover)", "1245", ""),
        (":is(.b, :only-child)", "35", ""),
        (":where(.a)", "", ""),
        (".a~rect", "4", ""),
        (":nth-child(even)", "24", ""),
        (":nth-child(-n + 2)", "125", ""),
        (":nth-last-child(3n+2)", "14", ""),
        ("rect:nth-of-type(3), path:last-of-type", "34", ""),
        ("rect:empty", "125", ""),
        ("[id^=icon][id$='top'][class*=' ']", "3", ""),
        (r"#\31 st, .w-1\/2", "12", ""),
    ] {
        assert_eq!(selected(selector, Reading::Full), expected, "{selector}");
        assert_eq!(selected(selector, Reading::Backdrop), in_a_backdrop, "{selector}");
    }
}

#[test]
fn css_that_cannot_be_followed_is_named() {
    let deep = format!("{}a{}{{}}", ":not(".repeat(9999), ")".repeat(9999));
    for (sheet, cause) in [
        ("g:has(circle){fill:red}", r#"the selector "g:has(circle)""#),
        (":nth-child(2 of g){fill:red}", "the selector"),
        (&deep, "the selector"),
        ("svg{circle{fill:red}}", r#"the rules nested in "svg""#),
        ("circle{transform:translate(50%)}", r#"transform "translate(50%)""#),
        ("circle{transform:rotate(9deg);transform-box:fill-box}", "rotate(9deg)"),
    ] {
        let message = refusal(file(&format!("<style>{sheet}</style><circle r='90'/>")));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn selectors_cannot_search_without_end() {
    let nest = format!("{}<circle r='90'/>{}", "<g>".repeat(60), "</g>".repeat(60));
    let svg = file(&format!("<style>a {}circle{{fill:red}}</style>{nest}", "g ".repeat(20)));
    assert!(refusal(&svg).contains("50 million steps"));
    assert!(Svg::read_verbatim(svg.as_bytes()).is_none());
}

#[test]
fn transforms_and_animations_leave_a_shape_where_a_browser_does() {
    let slide = "@keyframes go{from{opacity:0} 50%,to{opacity:1;transform:translateX(50px)}}";
    let animate = |rest| format!(r#"<animate attributeName="x" dur="1s" {rest}/>"#);
    let turn = r#"<animateTransform attributeName="transform" type="rotate" to="180 50 50" fill="freeze"/>"#;
    for (style, animation, left) in [
        ("transform:translate(20px, 0)", String::new(), 20),
        ("transform:rotate(0.5turn) translateX(5px);transform-origin:center", String::new(), 45),
        ("opacity:0;animation:1s ease go forwards", String::new(), 50),
        ("animation-name:other,go;animation-fill-mode:both", String::new(), 50),
        ("animation:go 1s infinite both", String::new(), 0),
        ("animation:go 1s", String::new(), 0),
        ("", animate(r#"values="0; 9; 30;" fill="freeze""#), 30),
        ("", animate(r#"to="30""#), 0),
        ("", animate(r#"to="30" fill="freeze" begin="click""#), 0),
        ("", animate(r#"to="30" fill="freeze" repeatCount="indefinite""#), 0),
        ("opacity:0", r#"<set attributeName="opacity" to="1" begin="2s"/>"#.into(), 0),
        ("", turn.into(), 50),
    ] {
        let shape = format!(r#"<rect width="50" height="100" style="{style}">{animation}</rect>"#);
        let picture = page(file(&format!("<style>{slide}</style>{shape}")));
        let painted = (0..100).filter(|&x| picture[(x, 50)][3] > 127);
        assert!(painted.eq(left..left + 50), "{shape}");
    }
    let moved = r#"<circle r="9"><animateMotion path="M0 0h50" fill="freeze"/></circle>"#;
    assert!(refusal(file(moved)).contains("the end of its animateMotion"));
}

#[test]
fn a_background_blur_softens_what_is_behind_it_within_its_clip() {
    let stripes = format!(r#"<rect {SQUARE} fill="white"/><rect width="50" height="100"/>"#);
    let blur = format!(
        r#"<foreignObject x="10" y="20" width="80" height="80">
        <div {XHTML} style="backdrop-filter:blur(6px);clip-path:url(#c)"/></foreignObject>
        <clipPath id="c" transform="translate(-10 -20)"><path d="M20 40h60v20H20z"/></clipPath>"#
    );
    let picture = page(file(&format!(r#"{stripes}<g id="glass">{blur}</g>"#)));
    let [above, inside, below] = [38, 50, 62].map(|y| picture[(47, y)][0]);
    assert!(above == 0 && (70..110).contains(&inside) && below == 0, "{inside}");
    let moved = file(&format!(r#"{stripes}<g transform="scale(2)">{blur}</g>"#));
    assert!(refusal(moved).contains("its background blur cannot be drawn"));
}
