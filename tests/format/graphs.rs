//! Graphs, in each format.

use fliptile::format::{Puzzle, Reader};
use fliptile::{Result, Rules};
use rand::RngExt;

use crate::{puzzle, seeded, with};

fn read(text: &str) -> Result<Vec<Puzzle>> {
    Reader::new().graphs(text.as_bytes())?.collect()
}

#[track_caller]
fn only(text: &str) -> Puzzle {
    let [graph] = read(text).unwrap_or_else(|error| panic!("{text}: {error}")).try_into().unwrap();
    graph
}

#[test]
fn the_examples_of_the_graph6_specification_are_read() {
    assert_eq!(*only("DQc").rules(), Rules::graph(5, [(0, 2), (0, 4), (1, 3), (3, 4)]).build().unwrap());
    assert_eq!(
        *only(">>sparse6<<:Fa@x^\n").rules(),
        Rules::graph(7, [(0, 1), (0, 2), (1, 2), (5, 6)]).build().unwrap()
    );
    assert_eq!(read("A_\r\nBw\r\n\r\n:An\r\n").unwrap().len(), 3);
}

/// Six bits to a character, after the number of vertices.
fn graph6(vertices: usize, is_edge: impl Fn(usize, usize) -> bool) -> String {
    let bits =
        Vec::from_iter((1..vertices).flat_map(|b| (0..b).map(move |a| (a, b))).map(|(a, b)| is_edge(a, b)));
    let order = if vertices < 63 { vec![vertices] } else { vec![63, 0, vertices / 64, vertices % 64] };
    let six = |bits: &[bool]| {
        bits.iter().zip([32, 16, 8, 4, 2, 1]).map(|(&bit, value)| usize::from(bit) * value).sum()
    };
    order.into_iter().chain(bits.chunks(6).map(six)).map(|digit| char::from(63 + digit as u8)).collect()
}

#[test]
fn every_format_gives_the_same_graph() {
    let mut rng = seeded(8);
    for vertices in [2, 3, 3, 3, 4, 4, 5, 9, 62, 63, 64, 200] {
        let pairs = (1..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges = Vec::from_iter(pairs.filter(|&(a, b)| a + 1 == b || rng.random_range(0..3) == 0));
        let expected = Rules::graph(vertices, edges.iter().copied()).build().unwrap();
        let set = std::collections::HashSet::<_>::from_iter(edges.iter().copied());
        let is_edge = |a: usize, b: usize| set.contains(&(a.min(b), a.max(b)));
        let lines = |line: &dyn Fn(usize, usize) -> String| {
            String::from_iter(edges.iter().map(|&(a, b)| line(a, b) + "\n"))
        };
        let matrix = |cells: [&str; 2], separator: &str, end: &str| {
            let row =
                |a| Vec::from_iter((0..vertices).map(|b| cells[usize::from(is_edge(a, b))])).join(separator);
            Vec::from_iter((0..vertices).map(row)).join(end)
        };
        let count = edges.len();
        for text in [
            graph6(vertices, is_edge),
            lines(&|a, b| format!("{a} {b}")),
            lines(&|a, b| format!("{a}-{b}")),
            lines(&|a, b| format!("({a}, {b})")),
            lines(&|a, b| format!("{a} -> {b}\n{b} -> {a}")),
            lines(&|a, b| format!("{b} {a} {{'weight': 2, 'colour': 'red'}}")),
            "source,target,weight\r\n".to_owned() + &lines(&|a, b| format!("{},{},0.5\r", a + 10, b + 10)),
            format!("c-----\nc a graph\np edge {vertices} {count}\n")
                + &lines(&|a, b| format!("e {} {}", a + 1, b + 1)),
            format!("%%MatrixMarket matrix coordinate real symmetric\n%\n{vertices} {vertices} {count}\n")
                + &lines(&|a, b| format!("{} {} 1e0", b + 1, a + 1)),
            format!("%%MatrixMarket matrix array integer general\n{vertices} {vertices}\n")
                + &matrix(["0", "1"], "\n", "\n"),
            matrix(["0", "1"], " ", "\n"),
            matrix(["0", "1"], "", "\n"),
            matrix(["0.0e+00", "2.5e+00"], ",", "\r\n"),
            format!("[[{}]]", matrix(["0", "1"], ", ", "],\n [")),
        ] {
            let graph = only(&text);
            assert_eq!((graph.rules(), graph.board()), (&expected, &expected.filled(1).unwrap()), "{text}");
        }
    }
}

#[test]
fn vertices_keep_the_labels_of_the_file() {
    for (text, expected) in [
        ("Bw", "0;1;2"),
        ("10 9\n9 100", "9;10;100"),
        ("porch hall\nattic hall\nshed", "porch;hall;attic;shed"),
        ("New York\tSan José\nLima\tNew York", "New York;San José;Lima"),
        ("(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}", "(0, 0);(0, 1);(1, 0)"),
        (",a,b\na,0,1\nb,1,0", "a;b"),
        (",0,1,2\n0,0,1,1\n1,1,0,0\n2,1,0,0", "0;1;2"),
        (",source,target\n0,7,8\n1,8,9", "7;8;9"),
        ("0,1,2\n0,1,0\n1,0,1\n0,1,0", "0;1;2"),
        ("sep=,\nMy map\nweight,target,source\n1,b,a\n1,c;d,b", "a;b;c;d"),
        (",10,20\n20,1,0\n10,0,1", "10;20"),
        ("\"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 6 7", "5;6;7"),
        ("     3    1    2\n3  0.0  2.0  3.0\n1  2.0  0.0  0.0\n2  3.0  0.0  0.0", "3;1;2"),
        ("V1,V2,V3,V4\n0,1,0,0\n1,0,1,1\n0,1,0,1\n0,1,1,0", "V1;V2;V3;V4"),
        ("v1 v2\nv2 v3", "v1;v2;v3"),
        ("1.0,2\n2.0,3\n3.0,1", "1;2;3"),
        ("Wilkes-Barre,Erie\nErie,Reading\n#2,Erie", "Wilkes-Barre;Erie;Reading;#2"),
        ("[('New York', 'a,b'), ('a,b', 'c')]", "New York;a,b;c"),
    ] {
        let graph = only(text);
        assert_eq!(
            Vec::from_iter((0..).map_while(|vertex| graph.button_name(vertex))).join(";"),
            expected,
            "{text}"
        );
    }
    let played = puzzle(&with("graph=0 1\n1 2&broken=0&neighbours-only"), "1 0 0");
    assert_eq!(
        *played.rules(),
        Rules::graph(3, [(0, 1), (1, 2)]).neighbours_only().broken([0]).build().unwrap()
    );
}

#[test]
fn an_arrow_goes_one_way() {
    let expected =
        Rules::custom(fliptile::Shape::List(3), [vec![0, 1, 2], vec![1], vec![1, 2]]).build().unwrap();
    for text in ["a->b\na->c\nc->b", "a --> b;\nc <- a;\nc → b;"] {
        assert_eq!(*only(text).rules(), expected, "{text}");
    }
}

#[test]
fn counts_that_are_said_to_be_there_add_the_vertices_without_an_edge() {
    let read = |text: &str| with("header=yes").graphs(text.as_bytes())?.next().unwrap();
    assert_eq!(*read("4 2\n1 2\n2 3").unwrap().rules(), Rules::graph(4, [(0, 1), (1, 2)]).build().unwrap());
    assert_eq!(*read("4\n0 1\n1 2").unwrap().rules(), Rules::graph(4, [(0, 1), (1, 2)]).build().unwrap());
    assert_eq!(read("Bridges,\nMill,Reef\nReef,Cove").unwrap().cell_name(0), Some("Mill"));
    assert!(read("4 3\n1 2\n1 3\n1 4\n3 2\n1 2\n2 3").unwrap_err().message().contains("promises 3 edges"));
    assert!(read("4 3\n1 2\n2 3").unwrap_err().message().contains("promises 3 edges"));
    assert!(read("4\n2\n0 1\n1 2").unwrap_err().message().contains("a second line of counts"));
}

#[test]
fn a_damaged_graph_is_refused_with_its_place() {
    for (text, expected) in [
        ("", "there is no graph here"),
        ("Bw\nIheA", "line 2: this graph6 line promises 10 vertices"),
        ("~~~~~~~~", "vertices are more than the limit"),
        ("p edge 9 2\ne 1 2", "line 1: the header promises 2 edges, but the file holds 1"),
        ("p edge 2 1\ne 1 3", "line 2: there is no vertex, row or column 3"),
        (
            "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1",
            "line 2: the header promises 2 entries",
        ),
        ("%%MatrixMarket matrix array real general\n9999999 9999999\n1", "but the file holds 1"),
        ("0 1 0 0\n0 0 1 0\n0 0 0 1\n1 0 0 0", "not symmetric"),
        ("0 1 0 0\n1 0 1 0", "line 2: an adjacency matrix is square"),
        ("source,B,C\nA,1,0\nB,0,1", "line 2: the row \"A\" is not the name of one column"),
        ("[[0 1 2]\n [1 2 3]]", "two edges with weights, or the starts and the ends of three"),
        ("0 1 2\n1 2\n2", "a weight or another neighbour"),
        ("graph [\n  node [\n    id 0\n  ]\n]", "this is GML"),
        ("a b\nb c d", "line 2: this line has 3 fields"),
        ("3 2\n1 2\n2 3", "line 1: cannot tell whether this line is a heading or an edge"),
        ("3 4\n1 2\n2 1\n1 2\n2 1", "is a heading or an edge"),
        ("0,1\n1,2\n1,3", "is a heading or an edge"),
        ("town,city\na,b\nb,c", "is a heading or an edge"),
        ("My map\na,b", "is a heading or a vertex"),
        ("0,0,1\n1,0,2\n2,2,3", "the first column numbers the lines"),
        ("a,b,1\na,c,0\nb,c,1", "line 2: cannot tell whether a weight of 0"),
        ("1 2\n#2 3\n3 1", "line 2: cannot tell whether this line is a comment"),
        ("1,2\n2,3\n3,1\n3,edges", "line 4: cannot tell whether \"edges\" is a vertex"),
        ("1,2\n2,3\n3 1", "\"3 1\" is a vertex or text"),
        ("A-B (5)\nB-C (5)", "these pairs are edges"),
        ("4 3\n1 2\n2 3\n3 4\n1\n1\n0\n1", "is a heading or an edge"),
        ("1-2,2-3", "these pairs are edges"),
        ("(0, 1) 5\n(1, 2) 5", "cannot tell whether \"(0, 1)\" is a vertex"),
        ("a b 0,5\nb c 0,5", "both the numbers and the words"),
        ("[[1, 3], [0, 2], [1, 3], [0, 2]]", "the neighbours of one vertex"),
        ("2 2 5\n2 1 3\n2 2 4\n2 3 5\n2 1 4", "the neighbours of one vertex"),
        ("1: 2 3\n2: 1\n3:", "1 has the neighbour 3, but 3 lacks 1"),
        ("1\n5 4\n1 2\n2 3\n3 4\n1 5", "is a heading or a vertex"),
        ("4 4\nA B\nA C\nB C\nC D", "is a heading or an edge"),
        ("1 2\n2 3\n-1 -1", "line 3: cannot tell whether \"-1\" is a vertex"),
        ("a b\nb c\nEND", "cannot tell whether \"END\" is a vertex"),
        ("node,neighbours\n1,\"2,3\"\n2,1\n3,1", "a list of others"),
        ("1\t2,3\n2\t1\n3\t1", "\"2,3\" is a vertex or a list of others"),
        ("A: BC\nB: AC\nC: AB", "a list of others"),
        ("1 to 2\n1 to 3\n3 to 4", "both the numbers and the words"),
        ("e1: 0-1\ne2: 0-2\ne3: 1-2", "these pairs are edges"),
        ("from,to,connected\nA,B,1\nA,C,0", "a weight of 0"),
        ("Source,Target,Type\nA,B,Directed", "a directed edge"),
        ("source,target\nA,B\nD,NA\nE,NA", "only a placeholder"),
        ("Mill,Reef\nReef,Cove\nCove,MILL", "another spelling of \"Mill\""),
        ("Sample Input\n5 3\n1 2\n2 3\n3 4", "line 2: this may be a second line of counts"),
        ("5 3\n10110\n1 2\n2 3\n3 4", "a heading or an edge"),
        ("[[1], [0, 2], [1]]", "\"1\" is a vertex or text of another kind"),
        ("AB\nBC\nCD", "there is no edge here"),
        ("0 1 -1 -1\n1 0 1 -1\n-1 1 0 1\n-1 -1 1 0", "some number stands for no edge"),
        ("A: B, C\nB: C\nStart: A", "whether \"Start\" is a vertex"),
        ("Paris: London\nLondon: New York", "whether \"New\" is a vertex"),
        ("1: 23\n2: 14\n3: 1", "whether \"23\" is a vertex"),
        ("a b\nb c\n\nby Anna", "a line of words"),
        ("A -> B C\nB -> D", "a list of others"),
        ("source,target,directed\na,b,True", "a directed edge"),
        ("a\nb", "there is no edge here"),
        ("source,target\n", "there is no graph here"),
        ("p sp 2 1\na 1 2 5", "goes one way"),
        ("# 0\n1 0.5\n2 0.5\n# 1\n2 0.5", "this is LGL"),
        ("LEDA.GRAPH\nstring\nint\n-2\n2", "this is LEDA"),
        ("4 4\n2 4\n1 3\n2 4\n1 3", "this is METIS"),
        ("0 1\n1 {}\n1 1\n2 {}\n2 0", "this is networkx's adjacency list"),
    ] {
        let error = read(text).expect_err(text).to_string();
        assert!(error.contains(expected), "{text:?}: {error}");
    }
}
