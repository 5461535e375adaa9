//! Pictures against the cells that they show.

use std::io::Cursor;

use gambado_core::board::{Board, Cell, Lattice};
use gambado_core::{Goal, Rules, Run, Slice, Status, Tuning, Wants};
use gambado_picture::{
    Annotation, Format, Image, Options, Painter, Palette, Picture, parse_region,
};
use gambado_store::Live;

fn options(size: u32, region: &str) -> Options {
    let mut options = Options::default();
    (options.size, options.region) = (Some(size), parse_region(region).ok());
    options
}

fn play(run: &mut Run, goal: Goal, wants: Wants, mut take: impl FnMut(&Slice)) {
    let (mut slice, mut status) = (Slice::new(wants), Status::Running);
    while status == Status::Running {
        status = run.advance(goal, &mut slice).unwrap();
        take(&slice);
    }
}

/// Painted from slices whose sizes depend on `seed`.
fn image(rules: &Rules, goal: Goal, options: &Options, seed: u64) -> Image {
    let mut tuning = Tuning::default();
    tuning.shuffle = seed;
    let mut run = Run::with_tuning(rules, tuning).unwrap();
    let mut painter = Painter::new(rules, goal, options).unwrap();
    play(&mut run, goal, painter.wants(), |slice| painter.paint(slice).unwrap());
    painter.finish(&run).unwrap().into_image().unwrap()
}

/// The colour of each cell, by the reference engine.
fn cell_colors(rules: &Rules, goal: Goal) -> impl Fn(Cell) -> [u8; 3] {
    let (palette, mut owners) = (Palette::new(rules, None, None).unwrap(), Vec::new());
    play(&mut Run::with_tuning(rules, Tuning::REFERENCE).unwrap(), goal, Wants::CELLS, |slice| {
        owners.extend((0..slice.owners.len).map(|offset| slice.owners.owner(offset)));
    });
    move |cell| {
        let owner = rules.board().index(cell).and_then(|index| owners.get(index as usize));
        palette.owner(owner.copied().unwrap_or(0)).rgb()
    }
}

fn pixel(image: &Image, column: u32, row: u32) -> [u8; 3] {
    image.rgb().as_chunks().0[(row * image.width() + column) as usize]
}

/// The mean of some colours, in linear light.
fn mean(colors: &[[u8; 3]]) -> [u8; 3] {
    let linear = |level: u8| match f64::from(level) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    };
    [0, 1, 2].map(|i| {
        let light = colors.iter().map(|color| linear(color[i])).sum::<f64>() / colors.len() as f64;
        let level =
            if light <= 0.0031308 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
        (255.0 * level).round() as u8
    })
}

fn near(a: [u8; 3], b: [u8; 3], by: u8) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= by)
}

fn bytes(rules: &str, goal: Goal, options: &Options) -> Vec<u8> {
    Picture::draw(&rules.parse().unwrap(), goal, options).unwrap().into_bytes().unwrap()
}

#[test]
fn a_pixel_is_the_mean_of_its_cells_on_every_board_of_squares() {
    let boards = Board::all().filter(|board| board.lattice() == Lattice::Square);
    for (board, seed) in boards.zip(0..) {
        let pieces = ["knight zebra ferz", "knight knight"][seed as usize % 2];
        let rules: Rules = format!("place {pieces} --board {board}").parse().unwrap();
        let region = "-30,-41,89,78";
        let goal = options(1, region).goal(&rules).unwrap();
        let color = cell_colors(&rules, goal);
        for side in [1, 2, 3, 8, 40, 120] {
            let size = 120 / side as u32;
            let image = image(&rules, goal, &options(size, region), seed);
            assert_eq!((image.width(), image.height()), (size, size));
            for (column, row) in (0..size * size).map(|at| (at % size, at / size)) {
                let corner = Cell::new(-30 + i64::from(column) * side, 78 - i64::from(row) * side);
                let cells = (0..side * side).map(|at| corner + Cell::new(at % side, -(at / side)));
                let expected = mean(&cells.map(&color).collect::<Vec<_>>());
                let found = pixel(&image, column, row);
                let slack = u8::from(side > 1);
                assert!(near(found, expected, slack), "{rules}, {side} a pixel, at {corner:?}");
            }
        }
    }
}

#[test]
fn a_cell_on_the_edge_of_a_pixel_is_shared_by_area() {
    let rules: Rules = "place knight --players 7".parse().unwrap();
    let (goal, size, across) = (Goal::Cells(45 * 45), 7, 45);
    let (color, image) = (cell_colors(&rules, goal), image(&rules, goal, &options(size, ""), 0));
    // In sevenths of a cell, every pixel is a whole square.
    for (column, row) in (0..size * size).map(|at| (at % size, at / size)) {
        let cell = |pixel: u32, part: u32| i64::from((pixel * across + part) / size) - 22;
        let parts = (0..across * across)
            .map(|at| color(Cell::new(cell(column, at % across), -cell(row, at / across))));
        assert!(near(pixel(&image, column, row), mean(&parts.collect::<Vec<_>>()), 1));
    }
}

#[test]
fn each_hexagon_has_its_owners_colour_at_its_centre() {
    let rules: Rules = "place knight --players 3 --board hex".parse().unwrap();
    let goal = Goal::Cells(rules.board().ring_start(6));
    let (color, image) = (cell_colors(&rules, goal), image(&rules, goal, &options(440, ""), 0));
    for cell in rules.board().cells_from(0).take(91) {
        let (x, y) = (cell.x as f64 + cell.y as f64 / 2.0, cell.y as f64 * 0.75f64.sqrt());
        let (column, row) = (220.0 + 40.0 * x, f64::from(image.height()) / 2.0 - 40.0 * y);
        // A large empty cell is tinted, so that it shows against the background.
        let slack = if color(cell) == color(Cell::new(99, 0)) { 14 } else { 0 };
        assert!(near(pixel(&image, column as u32, row as u32), color(cell), slack), "{cell:?}");
    }
}

#[test]
fn a_kept_board_looks_like_its_run() {
    for text in ["place knight zebra", "place knight --players 3 --board hex", "mex knight"] {
        let (rules, goal): (Rules, _) = (text.parse().unwrap(), Goal::Cells(40_000));
        let mut live = Live::new(&rules).unwrap();
        let wants = live.wants();
        play(&mut Run::new(&rules).unwrap(), goal, wants, |slice| live.record(slice).unwrap());
        live.publish().unwrap();
        let options = options(50, "");
        let kept = Picture::from_atlas(&live.atlas(), &options).unwrap().into_image().unwrap();
        let fresh = image(&rules, goal, &options, 0);
        assert_eq!(kept.rgb().len(), fresh.rgb().len());
        let worst = kept.rgb().iter().zip(fresh.rgb()).map(|(a, b)| a.abs_diff(*b)).max();
        // A slanting run shares a hexagon on a pixel's edge by length, and a kept board by area.
        let slack = if text.ends_with("hex") { 12 } else { 1 };
        assert!(worst <= Some(slack), "{text}: {worst:?}");
    }
}

#[test]
fn a_walk_has_its_start_trap_and_first_gap_marked() {
    let image = image(&"walk".parse().unwrap(), Goal::End, &options(61, "-30,-30,30,30"), 0);
    let at = |x: i32, y: i32| pixel(&image, (30 + x) as u32, (30 - y) as u32);
    assert_eq!(at(0, 0), [0x2f, 0xe0, 0x8a]);
    assert_eq!(at(10, 23), [0xff, 0x2d, 0x3d]);
    assert_eq!((at(11, 25), at(8, 22)), ([0x5f, 0xe0, 0xff], [0x5f, 0xe0, 0xff]));
    assert_eq!(at(15, -15), [0xf4, 0xf4, 0xf6]);
}

#[test]
fn a_png_holds_its_pixels_and_its_command() {
    let (rules, goal, options) = ("place knight zebra", Goal::Cells(900), options(300, ""));
    let file = Cursor::new(bytes(rules, goal, &options));
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels == image(&rules.parse().unwrap(), goal, &options, 0).rgb());
    let info = format!("{:?}", reader.info());
    assert!(info.contains("gambado place knight zebra --cells 900 --size 300 -o picture.png"));
}

#[test]
fn animations_have_their_frames() {
    let mut options = options(60, "");
    (options.format, options.frames) = (Format::Apng, Some(7));
    let file = Cursor::new(bytes("walk", Goal::End, &options));
    let reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_frames, 7);

    options.format = Format::Gif;
    let file = bytes("place knight knight", Goal::Cells(900), &options);
    let frames = gif::DecodeOptions::new().read_info(&file[..]).unwrap().into_iter();
    assert_eq!(frames.map(Result::unwrap).count(), 7);
}

#[test]
fn an_svg_numbers_its_cells_and_keeps_text_as_text() {
    let mut options = Options::default();
    (options.format, options.legend) = (Format::Svg, true);
    (options.annotate, options.title) = (Some(Annotation::Numbers), Some("<script>&".to_owned()));
    let svg = bytes("walk --only 'x < 3 && y > -3'", Goal::Moves(9), &options);
    let svg = String::from_utf8(svg).unwrap();
    assert!((1..=10).all(|number| svg.contains(&format!(">{number}<"))), "{svg}");
    assert!(
        svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains("x < 3")
    );
}

#[test]
fn every_process_is_drawn_on_every_board_in_every_format() {
    for board in Board::all() {
        for (process, goal) in [
            ("walk", Goal::Moves(40)),
            ("place knight king", Goal::Turns(40)),
            ("mex knight", Goal::Cells(40)),
        ] {
            for format in [Format::Png, Format::Svg, Format::Text, Format::Gif] {
                let mut options = options(48, "");
                (options.format, options.frames) = (format, (format == Format::Gif).then_some(2));
                options.size = options.size.filter(|_| format != Format::Text);
                let file = bytes(&format!("{process} --board {board}"), goal, &options);
                let start = String::from_utf8_lossy(&file[..file.len().min(200)]).into_owned();
                let sign = match format {
                    Format::Png => "PNG",
                    Format::Svg => "<svg",
                    Format::Gif => "GIF89a",
                    _ => "\n",
                };
                assert!(start.contains(sign), "{process} on {board} as {format:?}");
            }
        }
    }
}

/// An animation is always painted on a canvas, and a still picture of this kind is resampled.
#[test]
fn resampling_gives_the_pixels_that_painting_does() {
    let boards: Vec<_> = Board::all().filter(|board| board.lattice() == Lattice::Square).collect();
    let sizes = [37, 40, 53, 70, 71, 72, 107, 142, 333];
    let small = boards.iter().zip(sizes.into_iter().cycle()).map(|(board, size)| {
        (format!("place knight zebra wazir --board {board}"), 5000, options(size, ""))
    });
    let others = [
        ("place knight --players 7", 400_000, options(655, "")),
        ("place knight --players 64", 300_000, options(300, "")),
        ("place knight knight", 2_000_000, options(900, "-100,-650,800,800")),
        ("place queen --board square:9", 289, options(50, "-30,-3,9,20")),
    ];
    let others = others.map(|(rules, cells, options)| (rules.to_owned(), cells, options));
    for (rules, cells, mut options) in small.chain(others) {
        let (rules, goal): (Rules, _) = (rules.parse().unwrap(), Goal::Cells(cells));
        options.legend = cells == 400_000;
        let resampled = image(&rules, goal, &options, cells);
        options.format = Format::Apng;
        let painted = image(&rules, goal, &options, 0);
        assert_eq!((resampled.width(), resampled.height()), (painted.width(), painted.height()));
        let worst = resampled.rgb().iter().zip(painted.rgb()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(worst <= Some(1), "{rules} {options:?}");
    }
}

#[test]
fn a_png_that_is_compressed_in_blocks_holds_its_pixels() {
    // The first has a palette, and the second has too many colours for one.
    for (cells, indexed) in [(29 * 29, true), (301 * 301, false)] {
        let (rules, options) = ("place knight --players 5".parse().unwrap(), options(2900, ""));
        let picture = || Picture::draw(&rules, Goal::Cells(cells), &options).unwrap();
        let mut decoder = png::Decoder::new(Cursor::new(picture().into_bytes().unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        decoder.ignore_checksums(false);
        let mut reader = decoder.read_info().unwrap();
        assert_eq!(reader.info().palette.is_some(), indexed);
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        reader.finish().unwrap();
        assert!(pixels == picture().into_image().unwrap().rgb());
    }
}

/// libxml2 refuses an attribute of 10^7 bytes, and librsvg a file of 10^6 elements.
#[test]
fn an_svg_has_neither_long_paths_nor_one_for_each_move() {
    let mut options = Options::default();
    (options.format, options.annotate) = (Format::Svg, Some(Annotation::None));
    for (rules, goal) in [
        ("place knight --board hex", Goal::Cells(30_000)),
        ("walk --piece 'wazir wazir'", Goal::Moves(30_000)),
    ] {
        let svg = String::from_utf8(bytes(rules, goal, &options)).unwrap();
        assert!(svg.len() > 100_000 && svg.lines().all(|line| line.len() < 60_000), "{rules}");
        assert!(svg.lines().count() < 1000, "{rules}");
    }
}

#[test]
fn the_size_that_a_note_on_moire_names_is_clean() {
    let rules: Rules = "place knight knight".parse().unwrap();
    let notes =
        |options: &Options| Picture::draw(&rules, Goal::Cells(101 * 101), options).unwrap().notes();
    for (size, clean, region) in [(47, 50, "-50,-50,49,49"), (120, 101, ""), (190, 202, "")] {
        let advice = format!(
            "`--size {clean}{}{region}`",
            if region.is_empty() { "" } else { " --region " }
        );
        assert!(notes(&options(size, "")).concat().contains(&advice), "{size}");
        assert!(notes(&options(clean, region)).is_empty());
    }
    assert!(notes(&Options::default()).is_empty());
}
