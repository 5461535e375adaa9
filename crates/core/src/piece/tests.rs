use super::*;
use crate::board::{Cell, Lattice};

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
fn pieces_are_read_as_people_write_them() {
    for (text, moves) in [
        ("(1,2)", "1,2"),
        ("(1, 2)+(1,3)", "1,2+1,3"),
        ("((1,2) + (1,3))", "1,2+1,3"),
        ("lame:rider:(1,2)+to:(-1,0)", "lame:rider:1,2+to:-1,0"),
        ("Fers+vazir", "1,1+0,1"),
        ("elephant", "2,2"),
        ("aspbad", "2,2"),
        ("satrap", "0,2"),
        ("spehbed", "0,3"),
        ("marzban", "3,3"),
        ("commuter", "4,4"),
        ("archbishop", "bishop+knight"),
        ("chancellor", "rook+knight"),
        ("amazon", "queen+knight"),
        ("wizard", "camel+ferz"),
        ("rider:elephant+zebrarider+knight-rider", "rider:2,2+rider:2,3+rider:1,2"),
    ] {
        assert_eq!(walker(text), walker(moves), "{text}");
    }
    assert_eq!(
        Piece::split_list("( 1, 2 ) (1,3) knight / zebra"),
        ["(1,2)", "(1,3)", "knight/zebra"]
    );
    assert!(Piece::parse("(1,2)(1,3)", Lattice::Cubic).is_err());
}

#[test]
fn a_cycle_changes_with_each_turn() {
    let cycle = |text| PieceCycle::parse_walker(text, Lattice::Square).unwrap();
    let three = cycle("2,1/(zebra + ferz)/lame:rook");
    assert_eq!(three.to_string(), "knight/zebra+ferz/lame:rook");
    assert_eq!((three.at(4), three.single()), (&walker("zebra+ferz"), None));
    assert_eq!(three.union(), walker("knight+zebra+ferz+lame:rook"));
    assert_eq!(three.union().to_string(), three.to_string());
    assert_eq!(cycle("knight/1,2").single(), Some(&walker("knight")));
    assert_eq!(cycle("(knight/zebra/knight/zebra)"), cycle("knight/zebra"));
    assert_eq!(cycle("knight/zebra/knight").pieces().len(), 3);
    let long = ["knight"; 65].join("/");
    for (text, cause) in
        [("knight/", "each side"), ("knight/mao", "can only walk"), (&long, "the limit is 64")]
    {
        let message = PieceCycle::parse(text, Lattice::Square).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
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
        ("knight/zebra", "only a player or a walker"),
        ("unicorn", "no piece `unicorn` on these cells"),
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
