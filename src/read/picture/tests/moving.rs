//! Animations.

use super::*;
use crate::engine::settings::Fuel;

/// A GIF whose colours are red, blue, white and transparent.
fn gif(size: [u16; 2], frames: impl IntoIterator<Item = gif::Frame<'static>>) -> Vec<u8> {
    let palette = [RED, BLUE, WHITE, BLACK].map(|[red, green, blue, _]| [red, green, blue]);
    let mut encoder =
        gif::Encoder::new(Vec::new(), size[0], size[1], palette.as_flattened()).unwrap();
    frames.into_iter().for_each(|frame| encoder.write_frame(&frame).unwrap());
    encoder.into_inner().unwrap()
}

/// A frame that is one row high.
fn patch(
    left: u16,
    indices: &[u8],
    delay: u16,
    dispose: gif::DisposalMethod,
) -> gif::Frame<'static> {
    let frame = gif::Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(3));
    gif::Frame { left, delay, dispose, ..frame }
}

/// An APNG of whole frames, 40 ms each.
fn apng(poses: &[RgbaImage]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, poses[0].width(), poses[0].height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(poses.len() as u32, 0).unwrap();
    encoder.set_frame_delay(1, 25).unwrap();
    let mut writer = encoder.write_header().unwrap();
    poses.iter().for_each(|pose| writer.write_image_data(pose).unwrap());
    writer.finish().unwrap();
    file
}

#[test]
fn a_gifs_frames_are_composed_and_paced_as_in_a_browser() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let frames = [
        patch(0, &[0, 0, 0], 0, Keep),
        patch(0, &[3, 1], 2, Previous),
        patch(2, &[2, 2], 1, Background),
        patch(0, &[1], 5, Keep),
        patch(0, &[3], 7, Keep),
    ];
    let (file, behind) = (gif([3, 1], frames), [7, 7, 7, 255]);
    let poses = [[RED, RED, RED], [RED, BLUE, RED], [RED, RED, WHITE], [BLUE, RED, behind]];
    for file in [&file[..], &file[..file.len() - 1]] {
        let photo = photo(file);
        assert_eq!(photo.delays(), [100, 20, 100, 120]);
        assert_eq!(pixels(&shown(&*photo)), poses.as_flattened());
        let raw = shown(&*photo.raw());
        assert_eq!((raw.delays(), pixels(&raw)), (&[][..], vec![RED; 3]));
    }
    let cut_short = photo(&file[..file.len() - 4]);
    assert_eq!(cut_short.fault(), Some("the file is truncated"));
    assert_eq!(cut_short.raw().fault(), None);
}

#[test]
fn a_frame_with_too_few_pixels_is_refused() {
    let mut file = gif([3, 2], [0, 1].map(|_| patch(0, &[0, 1, 2], 5, gif::DisposalMethod::Keep)));
    let size = file.windows(4).rposition(|bytes| bytes == [3, 0, 1, 0]).unwrap();
    file[size + 2] = 2;
    assert!(Artwork::from_bytes(&file).unwrap_err().to_string().contains("truncated"));
}

/// The file is two half-transparent frames of 2×2, as libwebp writes them.
#[test]
fn a_webp_frame_whose_colours_outgrow_its_alpha_is_refused() {
    let mut file = *include_bytes!("lossy.webp");
    assert_eq!(photo(&file).delays().len(), 2);
    let start_code = file.windows(3).position(|bytes| bytes == b"\x9d\x01\x2a").unwrap();
    file[start_code + 5] = 3;
    assert!(Backdrop::from_bytes(&file).unwrap_err().to_string().contains("cannot be decoded"));
}

#[test]
fn an_animation_in_which_nothing_moves_is_a_still() {
    let pose = picture(4, 4, |x, _| if x < 2 { RED } else { BLUE });
    assert_eq!(photo(&apng(&[pose.clone(), pose])).delays(), [0; 0]);
}

#[test]
fn too_many_frames_or_pixels_are_refused() {
    for (side, frames) in [(1, 1001), (4000, 9)] {
        let file = gif([side; 2], vec![patch(0, &[0], 4, gif::DisposalMethod::Keep); frames]);
        let message = Artwork::from_bytes(&file).unwrap_err().to_string();
        let expected =
            format!("{frames} frames of {side}×{side} is over the limit of 1000 frames and 128");
        assert!(message.contains(&expected), "{message}");
    }
}

#[test]
fn a_moving_logo_is_cropped_as_a_whole_however_it_is_drawn() {
    let pose = |background, left: Option<i32>| {
        let is_ink =
            |x, y| left.is_some_and(|left| (left..left + 40).contains(&x) && (50..90).contains(&y));
        picture(200, 140, |x, y| if is_ink(x, y) { RED } else { background })
    };
    for background in [NOTHING, WHITE] {
        let file = apng(&[None, Some(20), Some(100)].map(|left| pose(background, left)));
        let logo = Artwork::from_bytes(&file).unwrap();
        assert_eq!(logo.source.traits().cycle, Some(120));
        let stored = Artwork::from_drawing(logo.draw(brief(240, Grain::Pixels)).unwrap());
        for grain in [Grain::Pixels, Grain::Cells, Grain::Own] {
            for (artwork, coloring) in
                [(&logo, Coloring::Own), (&logo, Coloring::Stencil), (&stored, Coloring::Own)]
            {
                let drawn = artwork.source.draw(Brief { coloring, ..brief(60, grain) }).unwrap();
                let Size { columns, rows } = drawn.size();
                assert_eq!((drawn.delays(), columns), (&[40; 3][..], 3 * rows));
                let alphas = drawn.alphas();
                let ends = alphas.chunks(columns * rows).map(|pose| [pose[0], pose[columns - 1]]);
                assert_eq!(
                    Vec::from_iter(ends),
                    [[0, 0], [255, 0], [0, 255]],
                    "{grain:?} {coloring:?}"
                );
            }
        }
        let Ok(Fuel::Map(map)) = Fuel::map_from_bytes(&file) else { panic!("it is a map") };
        assert_eq!((map.bitmap.pose_count(), map.bitmap.height()), (3, 140));
    }
}

#[test]
fn the_still_parts_of_a_moving_photo_do_not_flicker() {
    let pose = |n: i32| {
        picture(120, 80, move |x, y| match y {
            ..20 => [(x * n) as u8, 90, 200, 255],
            _ => [2 * x as u8, 3 * y as u8, (x + y) as u8, 255],
        })
    };
    let photo = photo(&apng(&[1, 2, 3].map(pose)));
    for size in [photo.size(), Size { columns: 75, rows: 50 }] {
        let cover = photo.cover(Cover { size, colors: 32, focus: None });
        let halves: Vec<_> = cover.poses().map(|pose| pose.split_at(size.cells() / 2)).collect();
        assert!(halves.len() == 3 && cover.colors().len() <= 32);
        assert!(halves.array_windows().all(|[a, b]| a.0 != b.0 && a.1 == b.1));
    }
}
