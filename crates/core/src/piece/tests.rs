use super::*;

fn walker(text: &str) -> Piece {
    Piece::parse_walker(text, Lattice::Square).unwrap()
}

#[test]
fn pieces_have_their_counts_of_moves() {
    for (text, lattice, leaps, rides) in [
        ("knight", Lattice::Square, 8, 0),
        ("King + 1,1", Lattice::Square, 8, 0),
        ("maharaja", Lattice::Square, 8, 8),
        ("pawn+ray:0,1", Lattice::Square, 2, 1),
        ("box:3", Lattice::Square, 48, 0),
        ("knight", Lattice::Hex, 12, 0),
        ("box:2", Lattice::Hex, 18, 0),
        ("knight", Lattice::Cubic, 24, 0),
        ("queen", Lattice::Cubic, 0, 26),
    ] {
        let piece = Piece::parse(text, lattice).unwrap();
        assert_eq!((piece.leaps().len(), piece.rides().len()), (leaps, rides), "{text}");
    }
}

#[test]
fn the_usual_spelling_reads_back_the_same() {
    for (text, usual) in [
        ("2,-1", "knight"),
        ("RIDER:knight", "nightrider"),
        ("lame:2,1+lame:rider:1,0", "lame:knight+lame:rook"),
        ("mao+anywhere", "mao:knight+anywhere"),
        ("moa:to:3,1", "moa:to:3,1"),
    ] {
        assert_eq!((walker(text).to_string().as_str(), walker(text)), (usual, walker(usual)));
    }
    assert_eq!(walker("lame:knight+knight"), walker("knight"));
    assert_ne!(walker("lame:knight"), walker("knight"));
    assert_eq!(Piece::split_list(" 1, 2 + ferz  box: 2 "), ["1,2+ferz", "box:2"]);
}

#[test]
fn a_lame_leap_needs_one_clear_route() {
    let blocked = |text, (x, y), taken: &[(i64, i64)]| {
        walker(text).is_blocked(Cell::new(x, y), |cell| taken.contains(&(cell.x, cell.y)))
    };
    assert!(!blocked("lame:knight", (2, 1), &[(0, 0), (1, 0), (2, 0), (2, 1)]));
    assert!(blocked("lame:knight", (2, 1), &[(2, 0), (1, 1)]));
    assert!(blocked("lame:alfil", (-2, 2), &[(-1, 1)]));
    assert!(blocked("lame:dabbaba", (0, -2), &[(0, -1)]));
    assert!(blocked("mao", (2, 1), &[(1, 0)]) && !blocked("mao", (2, 1), &[(1, 1)]));
    assert!(blocked("moa", (2, 1), &[(1, 1)]) && !blocked("mao+moa", (2, 1), &[(1, 1)]));
}

#[test]
fn wrong_pieces_are_explained() {
    let deep = "lame:".repeat(100_000);
    for (text, cause) in [
        ("nite", "did you mean `knight`?"),
        ("knight+", "unknown piece"),
        ("0,0", "goes nowhere"),
        ("1,2,3", "not a leap"),
        ("1,10001", "the limit is 10000"),
        ("box:50", "too many moves"),
        ("lame:knight", "can only walk"),
        ("anywhere", "can only walk"),
        ("lame:mao", "cannot be made lame"),
        ("mao:rook", "only one route"),
        (&deep, "too many colons"),
    ] {
        let message = Piece::parse(text, Lattice::Square).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
