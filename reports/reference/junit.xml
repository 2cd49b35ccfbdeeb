<?xml version='1.0' encoding='utf-8'?>
<testsuites name="ossicle" tests="9" failures="0" errors="0" time="217.356">
  <testsuite name="ossicle" tests="9" failures="0" errors="0" time="217.356" skipped="0" timestamp="2027-01-02T13:39:15+00:00">
    <properties>
      <property name="accuracy.expected" value="4074" />
      <property name="accuracy.misses" value="216" />
      <property name="accuracy.false_accepts" value="124" />
      <property name="accuracy.miss_rate" value="0.053019145802650956" />
      <property name="accuracy.miss_rate_interval.low" value="0.04655000777642618" />
      <property name="accuracy.miss_rate_interval.high" value="0.060330424732281215" />
      <property name="accuracy.false_accepts_per_hour" value="91.28834355828221" />
      <property name="accuracy.false_accepts_per_hour_interval.low" value="75.9289211124498" />
      <property name="accuracy.false_accepts_per_hour_interval.high" value="108.84243982041485" />
      <property name="accuracy.clips" value="4890" />
      <property name="accuracy.clips_right" value="4652" />
      <property name="accuracy.clip_accuracy" value="0.9513292433537832" />
      <property name="accuracy.clip_accuracy_interval.low" value="0.9449358831847489" />
      <property name="accuracy.clip_accuracy_interval.high" value="0.9570140547406359" />
      <property name="cost.instructions_per_second" value="4220794.3" />
      <property name="cost.cycles_per_second" value="6104307.8" />
      <property name="cost.worst_step_cycles" value="550208" />
      <property name="cost.step_budget_cycles" value="4800000" />
      <property name="cost.missed_deadlines" value="0" />
      <property name="cost.cycles_with_waits_per_second" value="13430904.6" />
      <property name="cost.load" value="0.111924205" />
      <property name="cost.lowest_clock_hz" value="13755200.0" />
      <property name="memory.flash_bytes" value="126920" />
      <property name="memory.ram_bytes" value="14800" />
      <property name="memory.stack_bytes" value="600" />
      <property name="memory.stack_bound_bytes" value="736" />
      <property name="run.audio_seconds" value="4890.0" />
      <property name="run.stream_seconds" value="217.35550250600136" />
      <property name="run.jobs" value="1" />
      <property name="run.resumed_clips" value="0" />
      <property name="run.link_retries" value="0" />
      <property name="latency.hits" value="3858" />
      <property name="latency.total.p50_ms" value="272.974" />
      <property name="latency.total.p90_ms" value="343.115" />
      <property name="latency.total.p95_ms" value="362.991" />
      <property name="latency.total.p99_ms" value="413.139" />
      <property name="latency.total.max_ms" value="572.975" />
      <property name="latency.look_ahead.p50_ms" value="260.0" />
      <property name="latency.look_ahead.p90_ms" value="330.0" />
      <property name="latency.look_ahead.p95_ms" value="350.0" />
      <property name="latency.look_ahead.p99_ms" value="400.0" />
      <property name="latency.look_ahead.max_ms" value="560.0" />
      <property name="latency.link.p50_ms" value="8.613" />
      <property name="latency.link.p90_ms" value="8.613" />
      <property name="latency.link.p95_ms" value="8.613" />
      <property name="latency.link.p99_ms" value="8.613" />
      <property name="latency.link.max_ms" value="8.613" />
      <property name="latency.compute.p50_ms" value="4.495" />
      <property name="latency.compute.p90_ms" value="4.526" />
      <property name="latency.compute.p95_ms" value="4.527" />
      <property name="latency.compute.p99_ms" value="4.527" />
      <property name="latency.compute.max_ms" value="4.527" />
      <property name="keywords.yes.expected" value="419" />
      <property name="keywords.yes.misses" value="17" />
      <property name="keywords.yes.false_accepts" value="2" />
      <property name="keywords.yes.miss_rate" value="0.0405727923627685" />
      <property name="keywords.yes.miss_rate_interval.low" value="0.02548359864297257" />
      <property name="keywords.yes.miss_rate_interval.high" value="0.0640096571182625" />
      <property name="keywords.yes.false_accepts_per_hour" value="1.4723926380368098" />
      <property name="keywords.yes.false_accepts_per_hour_interval.low" value="0.1783135792965175" />
      <property name="keywords.yes.false_accepts_per_hour_interval.high" value="5.31878846703654" />
      <property name="keywords.no.expected" value="405" />
      <property name="keywords.no.misses" value="12" />
      <property name="keywords.no.false_accepts" value="13" />
      <property name="keywords.no.miss_rate" value="0.02962962962962963" />
      <property name="keywords.no.miss_rate_interval.low" value="0.01702914345045945" />
      <property name="keywords.no.miss_rate_interval.high" value="0.051069280082718896" />
      <property name="keywords.no.false_accepts_per_hour" value="9.570552147239264" />
      <property name="keywords.no.false_accepts_per_hour_interval.low" value="5.095915944296629" />
      <property name="keywords.no.false_accepts_per_hour_interval.high" value="16.36593564526985" />
      <property name="keywords.up.expected" value="425" />
      <property name="keywords.up.misses" value="28" />
      <property name="keywords.up.false_accepts" value="33" />
      <property name="keywords.up.miss_rate" value="0.06588235294117648" />
      <property name="keywords.up.miss_rate_interval.low" value="0.045971926755488765" />
      <property name="keywords.up.miss_rate_interval.high" value="0.09357022242303749" />
      <property name="keywords.up.false_accepts_per_hour" value="24.29447852760736" />
      <property name="keywords.up.false_accepts_per_hour_interval.low" value="16.723201157835963" />
      <property name="keywords.up.false_accepts_per_hour_interval.high" value="34.118480443562525" />
      <property name="keywords.down.expected" value="406" />
      <property name="keywords.down.misses" value="32" />
      <property name="keywords.down.false_accepts" value="10" />
      <property name="keywords.down.miss_rate" value="0.07881773399014778" />
      <property name="keywords.down.miss_rate_interval.low" value="0.05638142819691506" />
      <property name="keywords.down.miss_rate_interval.high" value="0.10914955301690793" />
      <property name="keywords.down.false_accepts_per_hour" value="7.361963190184048" />
      <property name="keywords.down.false_accepts_per_hour_interval.low" value="3.530347506354214" />
      <property name="keywords.down.false_accepts_per_hour_interval.high" value="13.538912423570894" />
      <property name="keywords.left.expected" value="412" />
      <property name="keywords.left.misses" value="11" />
      <property name="keywords.left.false_accepts" value="5" />
      <property name="keywords.left.miss_rate" value="0.02669902912621359" />
      <property name="keywords.left.miss_rate_interval.low" value="0.014972473986800084" />
      <property name="keywords.left.miss_rate_interval.high" value="0.0471701004789091" />
      <property name="keywords.left.false_accepts_per_hour" value="3.680981595092024" />
      <property name="keywords.left.false_accepts_per_hour_interval.low" value="1.1952047043816347" />
      <property name="keywords.left.false_accepts_per_hour_interval.high" value="8.590183125882266" />
      <property name="keywords.right.expected" value="396" />
      <property name="keywords.right.misses" value="8" />
      <property name="keywords.right.false_accepts" value="3" />
      <property name="keywords.right.miss_rate" value="0.020202020202020204" />
      <property name="keywords.right.miss_rate_interval.low" value="0.010271446296146094" />
      <property name="keywords.right.miss_rate_interval.high" value="0.03935186910295031" />
      <property name="keywords.right.false_accepts_per_hour" value="2.2085889570552144" />
      <property name="keywords.right.false_accepts_per_hour_interval.low" value="0.4554641395551304" />
      <property name="keywords.right.false_accepts_per_hour_interval.high" value="6.454434161772793" />
      <property name="keywords.on.expected" value="396" />
      <property name="keywords.on.misses" value="30" />
      <property name="keywords.on.false_accepts" value="28" />
      <property name="keywords.on.miss_rate" value="0.07575757575757576" />
      <property name="keywords.on.miss_rate_interval.low" value="0.053578729528033185" />
      <property name="keywords.on.miss_rate_interval.high" value="0.1060882019827468" />
      <property name="keywords.on.false_accepts_per_hour" value="20.613496932515336" />
      <property name="keywords.on.false_accepts_per_hour_interval.low" value="13.697519010445314" />
      <property name="keywords.on.false_accepts_per_hour_interval.high" value="29.792242412221064" />
      <property name="keywords.off.expected" value="402" />
      <property name="keywords.off.misses" value="53" />
      <property name="keywords.off.false_accepts" value="10" />
      <property name="keywords.off.miss_rate" value="0.1318407960199005" />
      <property name="keywords.off.miss_rate_interval.low" value="0.10222657323469289" />
      <property name="keywords.off.miss_rate_interval.high" value="0.16842457990248197" />
      <property name="keywords.off.false_accepts_per_hour" value="7.361963190184048" />
      <property name="keywords.off.false_accepts_per_hour_interval.low" value="3.530347506354214" />
      <property name="keywords.off.false_accepts_per_hour_interval.high" value="13.538912423570894" />
      <property name="keywords.stop.expected" value="411" />
      <property name="keywords.stop.misses" value="9" />
      <property name="keywords.stop.false_accepts" value="2" />
      <property name="keywords.stop.miss_rate" value="0.021897810218978103" />
      <property name="keywords.stop.miss_rate_interval.low" value="0.011562431611374135" />
      <property name="keywords.stop.miss_rate_interval.high" value="0.04108770341318377" />
      <property name="keywords.stop.false_accepts_per_hour" value="1.4723926380368098" />
      <property name="keywords.stop.false_accepts_per_hour_interval.low" value="0.1783135792965175" />
      <property name="keywords.stop.false_accepts_per_hour_interval.high" value="5.31878846703654" />
      <property name="keywords.go.expected" value="402" />
      <property name="keywords.go.misses" value="16" />
      <property name="keywords.go.false_accepts" value="18" />
      <property name="keywords.go.miss_rate" value="0.03980099502487562" />
      <property name="keywords.go.miss_rate_interval.low" value="0.024645097225023824" />
      <property name="keywords.go.miss_rate_interval.high" value="0.06366884419644472" />
      <property name="keywords.go.false_accepts_per_hour" value="13.251533742331288" />
      <property name="keywords.go.false_accepts_per_hour_interval.low" value="7.853698734035257" />
      <property name="keywords.go.false_accepts_per_hour_interval.high" value="20.94313639327188" />
      <property name="stages.framing.instructions_per_second" value="43150.0" />
      <property name="stages.framing.cycles_per_second" value="66550.0" />
      <property name="stages.fft.instructions_per_second" value="648900.0" />
      <property name="stages.fft.cycles_per_second" value="1040400.0" />
      <property name="stages.filter_bank.instructions_per_second" value="213294.0" />
      <property name="stages.filter_bank.cycles_per_second" value="283094.0" />
      <property name="stages.network.instructions_per_second" value="3091675.0" />
      <property name="stages.network.cycles_per_second" value="4434925.0" />
      <property name="stages.softmax.instructions_per_second" value="34750.0" />
      <property name="stages.softmax.cycles_per_second" value="41800.0" />
      <property name="stages.decoder.instructions_per_second" value="88046.0" />
      <property name="stages.decoder.cycles_per_second" value="96480.0" />
      <property name="stages.protocol.instructions_per_second" value="145277.0" />
      <property name="stages.protocol.cycles_per_second" value="195053.0" />
    </properties>
    <testcase classname="ossicle" name="run" time="217.356">
      <system-out>Model small on renode (sam4s): 4,890 clips, 81.5 min of audio, 10 keywords at sensitivity 0.5
  Clips right                95.1%  4652 of 4890; 95%: 94.5% to 95.7%
  Misses                      5.3%  216 of 4074; 95%: 4.66% to 6.03%
  False accepts an hour       91.3  124 heard; 95%: 75.9 to 109
  Median latency            273 ms  95th percentile 363 ms
  Cycles a second            6.1 M  modelled; 4.22 M instructions
  Worst step                 11.5%  of its deadline, modelled; 0 missed
  Flash                  126,920 B  with the model
  RAM                     14,800 B  stack 600 B, at worst 736 B
No sensitivity reaches a false-accept rate of 1 an hour on this audio.

Pass: 8 of 8 limits met</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="min accuracy.clip_accuracy" time="0">
      <system-out>accuracy.clip_accuracy is 95.1% and must be at least 94%: 1.13 points to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.instructions_per_second" time="0">
      <system-out>cost.instructions_per_second is 4.22 M and must be at most 5 M: 779,206 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.worst_step_cycles" time="0">
      <system-out>cost.worst_step_cycles is 550,208 and must be at most 2,400,000: 1,849,792 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.missed_deadlines" time="0">
      <system-out>cost.missed_deadlines is 0 and must be at most 0: at the limit</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.flash_bytes" time="0">
      <system-out>memory.flash_bytes is 126,920 B and must be at most 131,072 B: 4,152 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.ram_bytes" time="0">
      <system-out>memory.ram_bytes is 14,800 B and must be at most 16,384 B: 1,584 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.stack_bound_bytes" time="0">
      <system-out>memory.stack_bound_bytes is 736 B and must be at most 1,280 B: 544 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max latency.total.p95_ms" time="0">
      <system-out>latency.total.p95_ms is 363 ms and must be at most 400 ms: 37 ms to spare</system-out>
    </testcase>
  </testsuite>
</testsuites>
