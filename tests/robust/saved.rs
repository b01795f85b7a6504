//! Files as people really save them give the results of clean ones.

use crate::common::Scratch;
use crate::samples;

const COUNTS: &str = "workload=[{ op: alltoallv, counts: { file: saved } }]";
const SEATS: &str = "placement={ file: saved }";
const CABLES: &str = "machine.topology={ kind: custom, file: saved }";
const TRACE: &str = "workload=[{ replay: saved }]";

/// Runs with each text in the file `saved`.
#[track_caller]
fn assert_alike(arguments: &[&str], clean: &str, others: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let scratch = samples();
    let run = |text: &[u8]| {
        scratch.write("saved", text);
        scratch.collsim(arguments)
    };
    let expected = run(clean.as_bytes()).success();
    for other in others {
        let found = run(other.as_ref());
        assert_eq!(found.stdout, expected, "{}\n{}", other.as_ref().escape_ascii(), found.stderr);
    }
}

fn simulating(setting: &str) -> [&str; 6] {
    ["simulate", "four.yaml", "--json", "--messages=/dev/stdout", "--set", setting]
}

/// As Notepad, PowerShell, Excel and an old Mac save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        text.replace('\n', "\r").into(),
    ]
}

fn layouts(table: &str) -> Vec<Vec<u8>> {
    let mut texts = vec![table.replace('\n', ",\n,,\n"), table.replace('\n', " # a note, or two\n")];
    for separator in [",", ", ", ";", "\t", " "] {
        for title in ["", "sep=;\n", "Run 3 of 2024, on 4 ranks\n\n", "Rack 7, 2024 run\n"] {
            texts.push(title.to_owned() + &table.replace(',', separator));
        }
    }
    texts.into_iter().map(Vec::from).chain(encodings(table)).collect()
}

#[test]
fn configs() {
    let clean = samples().read("four.yaml").replace("1 GB/s", "100 Gb/s").replace("1 us", "10 us")
        + "  - { op: reduce, size: 1000000, datatype: double }\nmpi: { algorithms: { allreduce: ring }, rules: { bcast: linear } }\n";
    let spellings = [
        ("100 Gb/s", "100Gbps"),
        ("100 Gb/s", "100 Gbit/s"),
        ("10 us", "10us"),
        ("10 us", "10 \u{3bc}sec"),
        ("1000000", "1e6"),
        ("allreduce", "All_Reduce"),
        ("allreduce", "MPI_Allreduce"),
        ("bcast", "ncclBroadcast"),
        ("double", "MPI_DOUBLE"),
    ];
    let respelt = spellings.map(|(from, to)| clean.replace(from, to).into_bytes());
    let encoded = encodings(&clean.replace("10 us", "10 µs"));
    assert_alike(&["simulate", "saved", "--json"], &clean, respelt.into_iter().chain(encoded));
}

#[test]
fn commands_take_any_spelling_of_an_op() {
    let list = |op| Scratch::default().collsim(&["list", "algorithms", op]).success();
    assert_eq!(list("MPI_Allreduce"), list("allreduce"));
}

#[test]
fn counts() {
    let clean = "0,1000,0,0\n0,0,0,0\n0,0,0,0\n0,0,1000000,0\n";
    let others = [
        "rank 0 rank 1 rank 2 rank 3\n0 1 kB 0 0\n0 0 0 0\n0 0 0 0\n0 0 1e6 0\n",
        ",0,1,2,3\n0,0,1000.0,0,0\n1,0,0,0,0\n2,0,0,0,0\n3,0,0,1.0e+06,0\n",
        "from,to,size (kB)\n0,1,1\n3,2,1 MB\n",
        "from,to,MB\n0,1,0.001\n3,2,1\n",
        "Traffic in kB\n0,1,0,0\n0,0,0,0\n0,0,0,0\n0,0,1000,0\n",
        "Traffic of 64 KiB blocks\n0,1000,0,0\n0,0,0,0\n0,0,0,0\n0,0,1e6,0\n",
        "bytes;to;from\n1e6;2;3\n1 kB;1;0\n",
        "# source destination bytes\n0 1 400\n3 2 1e6\n0 1 600\n",
    ];
    assert_alike(&simulating(COUNTS), clean, layouts(clean).into_iter().chain(others.map(Vec::from)));
}

#[test]
fn placements() {
    let clean = "1,0\n0,0\n1,1\n0,1\n";
    let others = [
        "node1\nNode0\nnode-01\nnode0\n",
        "slot,node\n0,1\n0,0\n1,1\n1,0\n",
        "host;rank\n0;1\n1;0\n1;2\n0;3\n",
        "# rank,node\n0,1\n1,0\n2,1\n3,0\n",
        ",node,slot\n0,1,0\n1,0,0\n2,1,1\n3,0,1\n",
    ];
    assert_alike(&simulating(SEATS), clean, layouts(clean).into_iter().chain(others.map(Vec::from)));
}

#[test]
fn edge_lists() {
    let clean = "node0,left,100 Gb/s,10 us\nnode1,right,1e9 B/s\nleft,right\n";
    let others = [
        layouts(&clean.replace("100 Gb/s", "100 Gbit/s").replace("us", "µs")),
        vec![
            format!("from,to,bandwidth,latency\n{}", clean.replace("100 Gb/s,10 us", "100Gbps,10us")).into(),
        ],
    ];
    assert_alike(&simulating(CABLES), clean, others.concat());
}

#[test]
fn benchmark_output() {
    let clean = "# OSU MPI Latency Test v7.3\n# Size  Latency (us)\n0  2.00\n100  2.10\n1000  3.00\n10000  12.00\n50000  52.00\n1000000  1006.00\n";
    let resaved = [",", ";", "\t"]
        .map(|separator| clean.replace("  ", separator).replace(".00", "").replace("1000000", "1e6"));
    let others = resaved.into_iter().map(Vec::from).chain(encodings(&format!("Job 7 in München\n{clean}")));
    assert_alike(
        &["calibrate", "four.yaml", "--set=machine.node={}", "--between-nodes=saved"],
        clean,
        others,
    );
}

fn untidy_trace(clean: &str, respellings: &[(&str, &str)]) {
    let respelt = respellings.iter().map(|(from, to)| clean.replace(from, to));
    let others = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n")),
        format!("A trace of 4 ranks\n\nrank action arguments\n{clean}"),
        clean.replace(' ', "\t"),
        clean.replace(' ', ";").replace('\n', ";\n;;\n"),
        clean.replace('\n', " # a note\n"),
    ];
    assert_alike(&simulating(TRACE), clean, respelt.chain(others));
}

#[test]
fn text_traces() {
    let names = [
        ("allreduce", "MPI_Allreduce"),
        ("allreduce", "All_Reduce"),
        ("isend", "MPI_Isend"),
        ("init", "MPI_Init"),
    ];
    untidy_trace(&samples().read("halo.txt"), &[&names[..], &[(" 1000 ", " 1e3 ")]].concat());
    untidy_trace(&samples().read("ring.goal"), &[("8000b", "8e3B"), ("5000", "5.0e+03")]);
}

#[test]
fn what_is_ambiguous_or_unreadable_is_refused_with_the_way_out() {
    let scratch = samples();
    for (setting, text, phrases) in [
        ("machine.link.bandwidth=100G", "", ["`100 Gb/s` for bits", "`100 GB/s` for bytes"]),
        ("machine.link.latency=10m", "", ["`10 ms`", "`10 min`"]),
        ("workload.0.size=1 mb", "", ["`1 MB` for bytes", "`0.125 MB` for bits"]),
        ("mpi.rules={ bcast: { size < 100G: linear } }", "", ["`100 GiB`", "`100 GB`"]),
        ("workload=[{ op: gatherv, counts: [1,000, 2,000] }]", "", ["`000`", "thousands"]),
        (COUNTS, "1 mb\n0\n0\n0\n", ["saved:1", "bytes or bits"]),
        (COUNTS, "from,to,size_mb\n0,1,1\n", ["saved:2", "bytes or bits"]),
        (COUNTS, "PK\x03\x04\x14\0", ["not a text file", "CSV"]),
        (CABLES, "node0,hub\nnode1,hub,100G\n", ["saved:2", "bits or bytes"]),
        (SEATS, "nod0\nnode1\nnode1\nnode2\nnode3\n", ["saved:1", "`nod0`"]),
        (SEATS, "0,0\n0,1\n1,0\nend\n", ["saved:4", "`end`"]),
        (TRACE, "O send 1 0 8\n1 recv 0 0 8\n", ["saved:1", "`O send"]),
        (TRACE, "0 barrier\r1 barrier\r", ["CR alone", "LF"]),
    ] {
        scratch.write("saved", text);
        scratch.collsim(&simulating(setting)).fails(2, &phrases);
    }
}
