<?xml version='1.0' encoding='utf-8'?>
<testsuites name="ossicle" tests="9" failures="0" errors="0" time="137.802">
  <testsuite name="ossicle" tests="9" failures="0" errors="0" time="137.802" skipped="0" timestamp="2027-01-02T07:13:51+00:00">
    <properties>
      <property name="accuracy.expected" value="4074" />
      <property name="accuracy.misses" value="317" />
      <property name="accuracy.false_accepts" value="124" />
      <property name="accuracy.miss_rate" value="0.0778105056455572" />
      <property name="accuracy.miss_rate_interval.low" value="0.06997689843312346" />
      <property name="accuracy.miss_rate_interval.high" value="0.08643954523243212" />
      <property name="accuracy.false_accepts_per_hour" value="91.28834355828221" />
      <property name="accuracy.false_accepts_per_hour_interval.low" value="75.9289211124498" />
      <property name="accuracy.false_accepts_per_hour_interval.high" value="108.84243982041485" />
      <property name="accuracy.clips" value="4890" />
      <property name="accuracy.clips_right" value="4552" />
      <property name="accuracy.clip_accuracy" value="0.930879345603272" />
      <property name="accuracy.clip_accuracy_interval.low" value="0.9234262852907683" />
      <property name="accuracy.clip_accuracy_interval.high" value="0.937655961745383" />
      <property name="cost.instructions_per_second" value="4313925.4" />
      <property name="cost.cycles_per_second" value="6227550.0" />
      <property name="cost.worst_step_cycles" value="560880" />
      <property name="cost.step_budget_cycles" value="4800000" />
      <property name="cost.missed_deadlines" value="0" />
      <property name="cost.cycles_with_waits_per_second" value="13684774.8" />
      <property name="cost.load" value="0.11403979" />
      <property name="cost.lowest_clock_hz" value="14022000.0" />
      <property name="memory.flash_bytes" value="126396" />
      <property name="memory.ram_bytes" value="14800" />
      <property name="memory.stack_bytes" value="548" />
      <property name="memory.stack_bound_bytes" value="684" />
      <property name="run.audio_seconds" value="4890.0" />
      <property name="run.stream_seconds" value="137.8018997750005" />
      <property name="run.jobs" value="1" />
      <property name="run.resumed_clips" value="0" />
      <property name="run.link_retries" value="0" />
      <property name="latency.hits" value="3757" />
      <property name="latency.total.p50_ms" value="283.216" />
      <property name="latency.total.p90_ms" value="353.057" />
      <property name="latency.total.p95_ms" value="373.058" />
      <property name="latency.total.p99_ms" value="447.553" />
      <property name="latency.total.max_ms" value="603.228" />
      <property name="latency.look_ahead.p50_ms" value="270.0" />
      <property name="latency.look_ahead.p90_ms" value="340.0" />
      <property name="latency.look_ahead.p95_ms" value="360.0" />
      <property name="latency.look_ahead.p99_ms" value="434.4" />
      <property name="latency.look_ahead.max_ms" value="590.0" />
      <property name="latency.link.p50_ms" value="8.613" />
      <property name="latency.link.p90_ms" value="8.613" />
      <property name="latency.link.p95_ms" value="8.613" />
      <property name="latency.link.p99_ms" value="8.613" />
      <property name="latency.link.max_ms" value="8.613" />
      <property name="latency.compute.p50_ms" value="4.463" />
      <property name="latency.compute.p90_ms" value="4.615" />
      <property name="latency.compute.p95_ms" value="4.615" />
      <property name="latency.compute.p99_ms" value="4.615" />
      <property name="latency.compute.max_ms" value="4.616" />
      <property name="keywords.yes.expected" value="419" />
      <property name="keywords.yes.misses" value="27" />
      <property name="keywords.yes.false_accepts" value="1" />
      <property name="keywords.yes.miss_rate" value="0.06443914081145585" />
      <property name="keywords.yes.miss_rate_interval.low" value="0.04466105301236062" />
      <property name="keywords.yes.miss_rate_interval.high" value="0.09213125439764146" />
      <property name="keywords.yes.false_accepts_per_hour" value="0.7361963190184049" />
      <property name="keywords.yes.false_accepts_per_hour_interval.low" value="0.018638877043547365" />
      <property name="keywords.yes.false_accepts_per_hour_interval.high" value="4.101823355292423" />
      <property name="keywords.no.expected" value="405" />
      <property name="keywords.no.misses" value="19" />
      <property name="keywords.no.false_accepts" value="18" />
      <property name="keywords.no.miss_rate" value="0.04691358024691358" />
      <property name="keywords.no.miss_rate_interval.low" value="0.030236523117836724" />
      <property name="keywords.no.miss_rate_interval.high" value="0.0721050029626789" />
      <property name="keywords.no.false_accepts_per_hour" value="13.251533742331288" />
      <property name="keywords.no.false_accepts_per_hour_interval.low" value="7.853698734035257" />
      <property name="keywords.no.false_accepts_per_hour_interval.high" value="20.94313639327188" />
      <property name="keywords.up.expected" value="425" />
      <property name="keywords.up.misses" value="34" />
      <property name="keywords.up.false_accepts" value="45" />
      <property name="keywords.up.miss_rate" value="0.08" />
      <property name="keywords.up.miss_rate_interval.low" value="0.057811426372126884" />
      <property name="keywords.up.miss_rate_interval.high" value="0.10971309193880503" />
      <property name="keywords.up.false_accepts_per_hour" value="33.12883435582822" />
      <property name="keywords.up.false_accepts_per_hour_interval.low" value="24.164399107901904" />
      <property name="keywords.up.false_accepts_per_hour_interval.high" value="44.32898686892652" />
      <property name="keywords.down.expected" value="406" />
      <property name="keywords.down.misses" value="40" />
      <property name="keywords.down.false_accepts" value="8" />
      <property name="keywords.down.miss_rate" value="0.09852216748768473" />
      <property name="keywords.down.miss_rate_interval.low" value="0.07318829178530607" />
      <property name="keywords.down.miss_rate_interval.high" value="0.13138217568751934" />
      <property name="keywords.down.false_accepts_per_hour" value="5.889570552147239" />
      <property name="keywords.down.false_accepts_per_hour_interval.low" value="2.542698535030052" />
      <property name="keywords.down.false_accepts_per_hour_interval.high" value="11.604801879895836" />
      <property name="keywords.left.expected" value="412" />
      <property name="keywords.left.misses" value="17" />
      <property name="keywords.left.false_accepts" value="8" />
      <property name="keywords.left.miss_rate" value="0.0412621359223301" />
      <property name="keywords.left.miss_rate_interval.low" value="0.025919219206931774" />
      <property name="keywords.left.miss_rate_interval.high" value="0.06508050681367866" />
      <property name="keywords.left.false_accepts_per_hour" value="5.889570552147239" />
      <property name="keywords.left.false_accepts_per_hour_interval.low" value="2.542698535030052" />
      <property name="keywords.left.false_accepts_per_hour_interval.high" value="11.604801879895836" />
      <property name="keywords.right.expected" value="396" />
      <property name="keywords.right.misses" value="13" />
      <property name="keywords.right.false_accepts" value="5" />
      <property name="keywords.right.miss_rate" value="0.03282828282828283" />
      <property name="keywords.right.miss_rate_interval.low" value="0.019283659522432446" />
      <property name="keywords.right.miss_rate_interval.high" value="0.055349568629319314" />
      <property name="keywords.right.false_accepts_per_hour" value="3.680981595092024" />
      <property name="keywords.right.false_accepts_per_hour_interval.low" value="1.1952047043816347" />
      <property name="keywords.right.false_accepts_per_hour_interval.high" value="8.590183125882266" />
      <property name="keywords.on.expected" value="396" />
      <property name="keywords.on.misses" value="64" />
      <property name="keywords.on.false_accepts" value="4" />
      <property name="keywords.on.miss_rate" value="0.16161616161616163" />
      <property name="keywords.on.miss_rate_interval.low" value="0.12864087476085542" />
      <property name="keywords.on.miss_rate_interval.high" value="0.201093463467981" />
      <property name="keywords.on.false_accepts_per_hour" value="2.9447852760736195" />
      <property name="keywords.on.false_accepts_per_hour_interval.low" value="0.8023548762897162" />
      <property name="keywords.on.false_accepts_per_hour_interval.high" value="7.539819883733374" />
      <property name="keywords.off.expected" value="402" />
      <property name="keywords.off.misses" value="75" />
      <property name="keywords.off.false_accepts" value="3" />
      <property name="keywords.off.miss_rate" value="0.1865671641791045" />
      <property name="keywords.off.miss_rate_interval.low" value="0.1515172018029361" />
      <property name="keywords.off.miss_rate_interval.high" value="0.22755067181384792" />
      <property name="keywords.off.false_accepts_per_hour" value="2.2085889570552144" />
      <property name="keywords.off.false_accepts_per_hour_interval.low" value="0.4554641395551304" />
      <property name="keywords.off.false_accepts_per_hour_interval.high" value="6.454434161772793" />
      <property name="keywords.stop.expected" value="411" />
      <property name="keywords.stop.misses" value="7" />
      <property name="keywords.stop.false_accepts" value="2" />
      <property name="keywords.stop.miss_rate" value="0.0170316301703163" />
      <property name="keywords.stop.miss_rate_interval.low" value="0.008274076878523894" />
      <property name="keywords.stop.miss_rate_interval.high" value="0.03473382033457913" />
      <property name="keywords.stop.false_accepts_per_hour" value="1.4723926380368098" />
      <property name="keywords.stop.false_accepts_per_hour_interval.low" value="0.1783135792965175" />
      <property name="keywords.stop.false_accepts_per_hour_interval.high" value="5.31878846703654" />
      <property name="keywords.go.expected" value="402" />
      <property name="keywords.go.misses" value="21" />
      <property name="keywords.go.false_accepts" value="30" />
      <property name="keywords.go.miss_rate" value="0.05223880597014925" />
      <property name="keywords.go.miss_rate_interval.low" value="0.03441816028847979" />
      <property name="keywords.go.miss_rate_interval.high" value="0.07853594487835447" />
      <property name="keywords.go.false_accepts_per_hour" value="22.085889570552148" />
      <property name="keywords.go.false_accepts_per_hour_interval.low" value="14.901256948285443" />
      <property name="keywords.go.false_accepts_per_hour_interval.high" value="31.52898065875239" />
      <property name="stages.framing.instructions_per_second" value="43150.0" />
      <property name="stages.framing.cycles_per_second" value="66550.0" />
      <property name="stages.fft.instructions_per_second" value="648900.0" />
      <property name="stages.fft.cycles_per_second" value="1040400.0" />
      <property name="stages.filter_bank.instructions_per_second" value="213294.0" />
      <property name="stages.filter_bank.cycles_per_second" value="283094.0" />
      <property name="stages.network.instructions_per_second" value="3184825.0" />
      <property name="stages.network.cycles_per_second" value="4558225.0" />
      <property name="stages.softmax.instructions_per_second" value="34750.0" />
      <property name="stages.softmax.cycles_per_second" value="41800.0" />
      <property name="stages.decoder.instructions_per_second" value="88158.0" />
      <property name="stages.decoder.cycles_per_second" value="96550.0" />
      <property name="stages.protocol.instructions_per_second" value="145275.0" />
      <property name="stages.protocol.cycles_per_second" value="195050.0" />
    </properties>
    <testcase classname="ossicle" name="run" time="137.802">
      <system-out>Model small on renode (sam4s): 4,890 clips, 81.5 min of audio, 10 keywords at sensitivity 0.5
  Clips right                93.1%  4552 of 4890; 95%: 92.3% to 93.8%
  Misses                     7.78%  317 of 4074; 95%: 7% to 8.64%
  False accepts an hour       91.3  124 heard; 95%: 75.9 to 109
  Median latency            283 ms  95th percentile 373 ms
  Cycles a second           6.23 M  modelled; 4.31 M instructions
  Worst step                 11.7%  of its deadline, modelled; 0 missed
  Flash                  126,396 B  with the model
  RAM                     14,800 B  stack 548 B, at worst 684 B
No sensitivity reaches a false-accept rate of 1 an hour on this audio.

Pass: 8 of 8 limits met</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="min accuracy.clip_accuracy" time="0">
      <system-out>accuracy.clip_accuracy is 93.1% and must be at least 90%: 3.09 points to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.instructions_per_second" time="0">
      <system-out>cost.instructions_per_second is 4.31 M and must be at most 5 M: 686,075 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.worst_step_cycles" time="0">
      <system-out>cost.worst_step_cycles is 560,880 and must be at most 2,400,000: 1,839,120 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.missed_deadlines" time="0">
      <system-out>cost.missed_deadlines is 0 and must be at most 0: at the limit</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.flash_bytes" time="0">
      <system-out>memory.flash_bytes is 126,396 B and must be at most 131,072 B: 4,676 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.ram_bytes" time="0">
      <system-out>memory.ram_bytes is 14,800 B and must be at most 16,384 B: 1,584 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.stack_bound_bytes" time="0">
      <system-out>memory.stack_bound_bytes is 684 B and must be at most 1,280 B: 596 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max latency.total.p95_ms" time="0">
      <system-out>latency.total.p95_ms is 373 ms and must be at most 400 ms: 26.9 ms to spare</system-out>
    </testcase>
  </testsuite>
</testsuites>
