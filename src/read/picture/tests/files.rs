//! Formats, profiles and orientation.

use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, GrayImage, ImageEncoder};
use moxcms::ColorProfile;
use sha2::{Digest, Sha256};

use super::*;
use crate::read::picture::decode::decode;

fn with_profile(picture: &RgbaImage, icc: Vec<u8>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder.set_icc_profile(icc).unwrap();
    picture.write_with_encoder(encoder).unwrap();
    file
}

fn rainbow() -> RgbaImage {
    picture(256, 64, |x, y| [x as u8, 4 * y as u8, (7 * x + 13 * y) as u8, 255])
}

#[test]
fn a_profile_is_applied_except_to_a_raw_photo() {
    // CSS's `color(display-p3 0.9175 0.2003 0.1386)` is sRGB's red.
    let p3_red = [234, 51, 35, 255];
    let icc = ColorProfile::new_display_p3().encode().unwrap();
    let file = with_profile(&picture(9, 9, |x, _| if x == 4 { p3_red } else { WHITE }), icc);
    let drawn = Artwork::from_bytes(&file).unwrap().source.draw(brief(9, Grain::Own)).unwrap();
    for [red, green, blue, _] in [pixels(&shown(&*photo(&file)))[4], pixels(&drawn)[0]] {
        assert!(red == 255 && green.max(blue) <= 2, "{red} {green} {blue}");
    }
    assert_eq!(pixels(&shown(&*photo(&file).raw()))[4], p3_red);
}

#[test]
fn a_converted_photo_has_the_same_pixels_on_every_processor() {
    // The primaries are spelled out, as releases of `moxcms` work them out differently.
    let mut adobe = ColorProfile::new_adobe_rgb();
    [adobe.red_colorant, adobe.green_colorant, adobe.blue_colorant] =
        [[0.60974, 0.31111, 0.01947], [0.20528, 0.62567, 0.06087], [0.14919, 0.06322, 0.74457]]
            .map(|[x, y, z]| moxcms::Xyzd { x, y, z });
    let file = with_profile(&rainbow(), adobe.encode().unwrap());
    let digest = Sha256::digest(decode(&file, usize::MAX).unwrap().reel.strip.as_raw());
    assert_eq!(digest[..4], [106, 31, 243, 244]);
}

#[test]
fn an_srgb_or_damaged_profile_changes_nothing() {
    let p3 = ColorProfile::new_display_p3().encode().unwrap();
    let grey = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    for icc in [ColorProfile::new_srgb().encode().unwrap(), p3[..100].to_vec(), grey] {
        let decoded = decode(&with_profile(&rainbow(), icc), usize::MAX).unwrap();
        assert!(decoded.is_raw && decoded.reel.strip == rainbow());
    }
}

#[test]
fn exif_turns_a_webp_with_or_without_jpegs_prefix() {
    let turn_right = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    for (prefix, raw_width) in [(&b""[..], 1), (b"Exif\0\0", 2)] {
        let mut file = Vec::new();
        let mut encoder = WebPEncoder::new_lossless(&mut file);
        encoder.set_exif_metadata([prefix, turn_right].concat()).unwrap();
        encoder.write_image([RED, BLUE].as_flattened(), 2, 1, ExtendedColorType::Rgba8).unwrap();
        let upright = shown(&*photo(&file));
        assert_eq!((upright.width(), pixels(&upright)), (1, vec![RED, BLUE]));
        assert_eq!(photo(&file).raw().size().columns, raw_width);
    }
}

#[test]
fn a_webp_whose_exif_claims_gigabytes_is_refused() {
    let mut file = Vec::new();
    let mut encoder = WebPEncoder::new_lossless(&mut file);
    encoder.set_exif_metadata(vec![0; 8]).unwrap();
    encoder.write_image(&RED, 1, 1, ExtendedColorType::Rgba8).unwrap();
    let size = file.len() - 12;
    file[size + 3] = 0xff;
    assert_eq!(Artwork::from_bytes(&file).unwrap_err().to_string(), "the file is truncated");
}

#[test]
fn tiff_and_ico_are_read() {
    for format in [ImageFormat::Tiff, ImageFormat::Ico] {
        assert!(decode(&saved(rainbow(), format), usize::MAX).unwrap().reel.strip == rainbow());
    }
}

#[test]
fn another_format_is_named_with_a_command_that_converts_it() {
    for (start, name, command) in [
        (&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], "HEIC", "magick in.heic"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1avif", "AVIF", "magick in.avif"),
        (b"\0\0\0\x14ftypavif\0\0\0\0mif1", "AVIF", "magick in.avif"),
        (b"\0\0\0\x14ftypisom\0\0\0\0mp41", "video", "ffmpeg"),
        (b"%PDF-1.7", "PDF", "pdftocairo"),
    ] {
        let message = Backdrop::from_bytes(start).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(command), "{message}");
    }
}

#[test]
fn a_huge_picture_is_averaged_down_without_its_hidden_colours() {
    let hidden = [0, 255, 0, 0];
    let file =
        saved(picture(41, 40, |x, _| if x % 2 == 0 { RED } else { hidden }), ImageFormat::Png);
    let reel = decode(&file, 1600).unwrap().reel;
    assert_eq!(reel.size(), Size { columns: 21, rows: 20 });
    assert_eq!([reel.pixels()[0], reel.pixels()[20]], [[220, 30, 40, 128], RED]);

    let file = saved(GrayImage::new(9248, 6936), ImageFormat::Png);
    assert_eq!(photo(&file).size(), Size { columns: 4624, rows: 3468 });
}

#[test]
fn the_focus_chooses_the_part_of_a_photo_to_keep() {
    let stripes = [RED, WHITE, BLUE];
    let photo = photo(&saved(picture(90, 30, |x, _| stripes[x as usize / 30]), ImageFormat::Png));
    for (focus, color) in [(None, WHITE), (Some([0, 0]), RED), (Some([9000, 5000]), BLUE)] {
        let cover = photo.cover(Cover { size: Size { columns: 10, rows: 10 }, colors: 9, focus });
        assert_eq!(count(&cover, color), 100);
    }
}
