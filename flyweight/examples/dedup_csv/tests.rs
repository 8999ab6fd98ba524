use std::collections::HashSet;

use anyhow::Result;
use clap::Parser;

use crate::input::Rows;
use crate::report::Report;
use crate::sample::access_log;
use crate::table::{PART_ROWS, Record, Table};
use crate::{Arguments, run};

fn load(csv: impl AsRef<[u8]>) -> Result<Table> {
    Table::load(Rows::new(csv.as_ref(), b',')?, 4)
}

fn fields(table: &Table) -> Vec<Vec<String>> {
    table
        .rows
        .iter()
        .map(|&id| table.records[id].fields.clone())
        .collect()
}

fn error_of(csv: impl AsRef<[u8]>) -> String {
    load(csv).err().expect("it loaded").to_string()
}

#[test]
fn any_number_of_threads_keeps_every_row_in_order_and_each_record_once() {
    let csv = access_log(2 * PART_ROWS + 100);
    let lines: Vec<_> = csv.lines().skip(1).collect();
    let distinct: HashSet<_> = lines.iter().collect();
    for threads in [1, 2, 8] {
        let table = Table::load(Rows::new(csv.as_bytes(), b',').unwrap(), threads).unwrap();
        let loaded: Vec<_> = fields(&table).iter().map(|row| row.join(",")).collect();
        assert_eq!(loaded, lines);
        assert_eq!(table.records.count(), distinct.len());
    }
}

#[test]
fn one_two_and_eight_threads_write_the_bytes_of_one_pass() {
    let csv = access_log(100_000);
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let mut expected = Vec::new();
    Table::of(&rows).write_json(&mut expected).unwrap();
    assert!(rows.len() > 8 * PART_ROWS, "eight threads need two rounds");

    for threads in ["1", "2", "8"] {
        let arguments = Arguments::parse_from(["dedup_csv", "--json", "--threads", threads]);
        let mut written = Vec::new();
        run(&arguments, &mut written).unwrap();
        assert!(written == expected, "{threads} threads");
    }
}

#[test]
fn json_has_each_record_once_and_an_id_for_each_row() {
    let table = load("x,y\na,b\nc,d\na,b\n").unwrap();
    let mut json = Vec::new();
    table.write_json(&mut json).unwrap();
    let expected = r#"{"records":[["a","b"],["c","d"]],"rows":[1,2,1]}"#;
    assert_eq!(String::from_utf8(json).unwrap().trim_end(), expected);
}

#[test]
fn records_are_equal_by_their_fields_and_not_their_spelling() {
    let table = load("x,y\nab,c\n\"ab\",\"c\"\na,bc\n").unwrap();
    assert_eq!(table.rows[0], table.rows[1]);
    assert_ne!(table.rows[0], table.rows[2]);
}

#[test]
fn the_report_agrees_with_the_allocator() {
    let csv = access_log(3000);
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let batch: Vec<_> = reader.records().map(Result::unwrap).collect();

    // The allocator is watched on this thread only, so both tables are built here.
    let mut table = Table::default();
    let shared = allocation_counter::measure(|| table = Table::of(&batch));
    let mut copies = Vec::new();
    let unshared = allocation_counter::measure(|| {
        copies.reserve_exact(table.rows.len());
        copies.extend(fields(&table).into_iter().map(|fields| Record { fields }));
    });

    let report = Report::of(&table);
    assert_eq!(report.shared() as i64, shared.bytes_current);
    assert_eq!(report.unshared as i64, unshared.bytes_current);
}

#[test]
fn the_report_says_when_sharing_does_not_pay() {
    let report = |csv: &str| Report::of(&load(csv).unwrap()).to_string();
    assert!(report("id\n1\n2\n3\n").contains("Sharing costs an extra"));
    assert!(report(&format!("id\n{}", "1\n".repeat(1000))).contains("Sharing saves"));
    assert_eq!(report("id\n"), "Rows: 0, of which distinct: 0\n");
}

#[test]
fn a_file_as_spreadsheets_save_it_loads_like_a_clean_one() {
    let clean = "city,country\nMalmö,Sweden\nLima,Peru\n";
    let marked = format!("\u{feff}{clean}");
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        marked.as_bytes(),
        &utf16,
        clean.replace('\n', "\r\n").as_bytes(),
        clean.replace('\n', "\n\n,\n").as_bytes(),
        clean.trim_end().as_bytes(),
    ] {
        let table = load(saved).unwrap();
        assert_eq!(fields(&table), [["Malmö", "Sweden"], ["Lima", "Peru"]]);
    }
}

#[test]
fn another_delimiter_is_asked_for_and_then_honoured() {
    let csv = "a;b\n1,5;2\n";
    assert!(error_of(csv).ends_with("try --delimiter ';'"));
    let table = Table::load(Rows::new(csv.as_bytes(), b';').unwrap(), 1).unwrap();
    assert_eq!(fields(&table), [["1,5", "2"]]);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    assert_eq!(error_of(""), "it has no header row");
    assert!(error_of(b"city\nMalm\xf6\n").starts_with("row 2 is not UTF-8"));
    let ragged = access_log(3000) + "GET,/\nPUT\n";
    assert!(error_of(ragged).starts_with("row 3002 has 2 field(s)"));
    let late = access_log(5 * PART_ROWS) + "GET,/\n";
    assert!(error_of(late).starts_with("row 40962 has 2 field(s)"));
}
