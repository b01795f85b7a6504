//! The layouts follow the programs' print statements; the figures are made up.

use super::*;

/// Each section as `op ranks/ranks-per-node size:time ...`, from a file as it is and as Windows saves it.
fn summary(name: &str, log: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let describe = |section: Section| {
        let Some(Curve { op, ranks, ranks_per_node, microseconds, .. }) = section.curve else {
            return "other".to_owned();
        };
        let points = microseconds.iter().map(|(size, time)| format!("{}:{time}", size.0)).join(" ");
        format!("{op} {}/{} {points}", ranks.unwrap_or(0), ranks_per_node.unwrap_or(0))
    };
    let [plain, windows] = [log.to_owned(), format!("\u{feff}{}", log.replace('\n', "\r\n"))].map(|text| {
        std::fs::write(&path, text).unwrap();
        read(&path).unwrap().into_iter().map(describe).collect_vec()
    });
    assert_eq!(plain, windows);
    plain
}

#[test]
fn osu_of_several_versions_in_a_job_log() {
    let log = "\
Loading openmpi/4.1.5
2 nodes allocated

# OSU MPI Latency Test v5.6.2
# Size          Latency (us)
0                       1.50
[node1:4242] 3 more processes have sent help message
1024                    2.25
128 cores released

# OSU MPI-CUDA Latency Test v7.3
# Send Buffer on HOST (H) and Receive Buffer on HOST (H)
# Datatype: MPI_CHAR.
# Size       Avg Latency(us)  P50 Tail Lat(us)        Validation
1                       1.75              1.70              Pass

# OSU MPI All-to-Allv Personalized Exchange Latency Test v7.3
# Size       Avg Latency(us)   Min Latency(us)   Max Latency(us)  Iterations
8                       5.50              4.00              7.00        1000

# OSU MPI Barrier Latency Test v7.3
# Avg Latency(us)
             3.25

# OSU MPI Multi Latency Test v5.7
# Size          Latency (us)
1                       1.00
";
    let expected = [
        "pingpong 0/0 0:1.5 1024:2.25",
        "pingpong 0/0 1:1.75",
        "alltoallv 0/0 8:5.5",
        "barrier 0/0 0:3.25",
        "other",
    ];
    assert_eq!(summary("job.out", log), expected);
}

#[test]
fn launchers_labels_are_passed_over() {
    for label in [" 0: ", "[0] ", "[1,0]<stdout>:"] {
        let log = format!(
            "{label}# OSU MPI Broadcast Latency Test v5.8\n{label}# Size  Avg Latency(us)\n{label}4  2.50\n"
        );
        assert_eq!(summary("job.out", &log), ["bcast 0/0 4:2.5"]);
    }
}

#[test]
fn imb_gives_the_mean_of_each_table() {
    let log = "\
#    Intel(R) MPI Benchmarks 2019 Update 6, MPI-1 part
# PingPong
#---------------------------------------------------
# Benchmarking PingPong
# #processes = 2
# ( 6 additional processes waiting in MPI_Barrier)
#---------------------------------------------------
       #bytes #repetitions      t[usec]   Mbytes/sec
            0         1000         1.25         0.00
        65536          640        12.50      5242.88

# Benchmarking PingPing
# #processes = 2
       #bytes #repetitions      t[usec]   Mbytes/sec
            0         1000         1.50         0.00

# Benchmarking Sendrecv
# #processes = 4
       #bytes #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]   Mbytes/sec
            8         1000         1.00         3.00         2.00         5.33

# Benchmarking Allgather
# #processes = 8
       #bytes #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]
            1         1000         4.00         6.00         5.00
      2097152 time-out.; Time limit (secs_per_sample * msg_sizes_list_len) is over
      4194304 out-of-mem.; needed X=   1.005 GB; use flag

# Benchmarking Barrier
# #processes = 8
 #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]
         1000         2.00         4.00         3.00
";
    let expected =
        ["pingpong 2/0 0:1.25 65536:12.5", "other", "shift 4/0 8:2", "allgather 8/0 1:5", "barrier 8/0 0:3"];
    assert_eq!(summary("job.out", log), expected);
}

const RANKS: &str = "\
# nThread 1 nGpus 1 minBytes 8 maxBytes 1024 step: 2(factor) warmup iters: 5 iters: 20
#  Rank  0 Group  0 Pid    101 on      hostA device  0 [0x07] NVIDIA A100
#  Rank  1 Group  0 Pid    102 on      hostA device  1 [0x0f] NVIDIA A100
#   Rank  2 Pid    103 on      hostB device  0 [0x07] NVIDIA A100
#   Rank  3 Pid    104 on      hostB device  1 [0x0f] NVIDIA A100
";
const HEADER: &str =
    "#  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong";

#[test]
fn nccl_tests_gives_the_out_of_place_time() {
    let log = format!(
        "# Collective test starting: all_gather_perf\n{RANKS}{HEADER}  timestamp
#   (B)  (elements)  (us)  (GB/s)  (GB/s)  (us)  (GB/s)  (GB/s)
     0      0   float  none  -1   0.25  0.00  0.00  N/A   0.25  0.00  0.00  N/A  2025-01-02 03:04:05
hostA:101:101 [0] NCCL INFO Connected all rings
  1024     64   float  none  -1  20.50  0.05  0.04  N/A  19.00  0.05  0.04  N/A  2025-01-02 03:04:05
# Out of bounds values : 0 OK
# Avg bus bandwidth    : 0.04
"
    );
    assert_eq!(summary("job.out", &log), ["allgather 4/2 1024:20.5"]);
}

#[test]
fn an_older_nccl_test_is_known_by_its_columns_or_its_file() {
    let old = "#  size  count  type  time  algbw  busbw  error  time  algbw  busbw  error";
    let cases = [
        (HEADER, "256 float  sum -1  9.5 0.11 0.16   0 9.0 0.11 0.17   0", "job.out", "allreduce"),
        (HEADER, " 64 float  sum -1  9.5 0.11 0.08   0 9.0 0.11 0.08   0", "job.out", "reduce_scatter"),
        (HEADER, "256 float none  0  9.5 0.11 0.11   0 9.0 0.11 0.11   0", "job.out", "bcast"),
        (HEADER, "256 float  sum  0  9.5 0.11 0.11   0 9.0 0.11 0.11   0", "job.out", "reduce"),
        (HEADER, "256 float  sum -1  9.5 0.11 0.11   0 9.0 0.11 0.11 N/A", "job.out", "shift"),
        (HEADER, " 64 float      -1  9.5 0.11 0.08   0 9.0 0.11 0.08 N/A", "job.out", "alltoall"),
        (HEADER, " 64 float none -1  9.5 0.11 0.08 N/A 9.0 0.11 0.08 N/A", "all_gather.log", "allgather"),
        (HEADER, " 64 float none -1  9.5 0.11 0.08 N/A 9.0 0.11 0.08 N/A", "job.out", ""),
        (old, "128 half 9.5 0.11 0.08 0e+00 9.0 0.11 0.08 0e+00", "job.out", "allgather"),
    ];
    for (header, row, name, op) in cases {
        assert_eq!(summary(name, &format!("{RANKS}{header}\n 1024 {row}\n")), [format!("{op} 4/2 1024:9.5")]);
    }
}
