//! Tables as spreadsheets and data tools save them.

use terrain_map::Grid;

use crate::names;

fn outcome(table: &str) -> String {
    let grid = Grid::read_csv(table.as_bytes(), None);
    grid.map_or_else(|error| error.to_string(), |grid| names(&grid))
}

#[test]
fn a_declared_separator_and_decimal_commas_give_the_map() {
    for table in [
        "sep=;\n\n7;1\n2;3",
        "SEP=;\r\n7,0;1\r\n2;3",
        "\"sep=;\";\n7;1\n2;3",
        "sep=|\n7|1\n2|3",
        "sep=\t\n7,0\t1\n2\t3",
        "sep= \n7 1\n2 3",
        "7,0\t1,0\n2,0\t3,0",
        "\"7,0\"\t\"1,0\"\n2\t3",
        "7\t1,00\n2\t3",
        "7,0 1,0\n2,0 3,0",
    ] {
        assert_eq!(outcome(table), "7,1 / 2,3", "{table:?}");
    }
    assert_eq!(outcome("sep=1\n212"), "line 1: '1' cannot part the cells");
}

#[test]
fn only_a_first_row_of_words_is_taken_for_a_header() {
    for table in ["NaN,1\n2,3", "1,nan\n2,3", "#N/A;1"] {
        assert!(outcome(table).ends_with("write -1 or nothing where there is no tile"));
    }
    let fraction = "line 1: `7,5` in column 1 is not a tile number, -1 or an empty cell";
    assert_eq!(outcome("7,5\t1"), fraction);
    let word = "line 1: `about 5` in column 1 is not a tile number, -1 or an empty cell";
    assert_eq!(outcome("about 5,1,2"), word);
    assert!(outcome("Level 1\n1,2").ends_with("no title or header row"));
}

#[test]
fn such_a_table_is_recognised_when_it_is_read_as_rows() {
    for table in ["sep=;\n7;1", "7.0,1.0", "NaN,1"] {
        let error = Grid::read(table.as_bytes(), None).unwrap_err();
        assert!(error.to_string().contains("this looks like CSV"), "{error}");
    }
}
