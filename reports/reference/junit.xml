<?xml version='1.0' encoding='utf-8'?>
<testsuites name="ossicle" tests="9" failures="0" errors="0" time="20.346">
  <testsuite name="ossicle" tests="9" failures="0" errors="0" time="20.346" skipped="0" timestamp="2027-01-02T05:28:26+00:00">
    <properties>
      <property name="accuracy.expected" value="320" />
      <property name="accuracy.misses" value="20" />
      <property name="accuracy.false_accepts" value="16" />
      <property name="accuracy.miss_rate" value="0.0625" />
      <property name="accuracy.miss_rate_interval.low" value="0.04081998481575816" />
      <property name="accuracy.miss_rate_interval.high" value="0.09455940416163784" />
      <property name="accuracy.false_accepts_per_hour" value="142.2054779660975" />
      <property name="accuracy.false_accepts_per_hour_interval.low" value="81.28271768769595" />
      <property name="accuracy.false_accepts_per_hour_interval.high" value="230.93278702206976" />
      <property name="accuracy.clips" value="412" />
      <property name="accuracy.clips_right" value="387" />
      <property name="accuracy.clip_accuracy" value="0.9393203883495146" />
      <property name="accuracy.clip_accuracy_interval.low" value="0.9119596234796382" />
      <property name="accuracy.clip_accuracy_interval.high" value="0.9585644484265496" />
      <property name="cost.instructions_per_second" value="4104177.0" />
      <property name="cost.cycles_per_second" value="5925757.7" />
      <property name="cost.worst_step_cycles" value="530990" />
      <property name="cost.step_budget_cycles" value="4800000" />
      <property name="cost.missed_deadlines" value="0" />
      <property name="cost.cycles_with_waits_per_second" value="12960313.7" />
      <property name="cost.load" value="0.10800261416666666" />
      <property name="cost.lowest_clock_hz" value="13274750.0" />
      <property name="memory.flash_bytes" value="122400" />
      <property name="memory.ram_bytes" value="14032" />
      <property name="memory.stack_bytes" value="548" />
      <property name="memory.stack_bound_bytes" value="684" />
      <property name="run.audio_seconds" value="405.047688" />
      <property name="run.stream_seconds" value="20.34590359699996" />
      <property name="run.jobs" value="1" />
      <property name="run.resumed_clips" value="0" />
      <property name="run.link_retries" value="0" />
      <property name="latency.hits" value="300" />
      <property name="latency.total.p50_ms" value="292.985" />
      <property name="latency.total.p90_ms" value="352.818" />
      <property name="latency.total.p95_ms" value="373.475" />
      <property name="latency.total.p99_ms" value="513.118" />
      <property name="latency.total.max_ms" value="602.818" />
      <property name="latency.look_ahead.p50_ms" value="280.0" />
      <property name="latency.look_ahead.p90_ms" value="340.0" />
      <property name="latency.look_ahead.p95_ms" value="360.5" />
      <property name="latency.look_ahead.p99_ms" value="500.3" />
      <property name="latency.look_ahead.max_ms" value="590.0" />
      <property name="latency.link.p50_ms" value="8.613" />
      <property name="latency.link.p90_ms" value="8.613" />
      <property name="latency.link.p95_ms" value="8.613" />
      <property name="latency.link.p99_ms" value="8.613" />
      <property name="latency.link.max_ms" value="8.613" />
      <property name="latency.compute.p50_ms" value="4.205" />
      <property name="latency.compute.p90_ms" value="4.372" />
      <property name="latency.compute.p95_ms" value="4.372" />
      <property name="latency.compute.p99_ms" value="4.373" />
      <property name="latency.compute.max_ms" value="4.373" />
      <property name="keywords.yes.expected" value="40" />
      <property name="keywords.yes.misses" value="0" />
      <property name="keywords.yes.false_accepts" value="2" />
      <property name="keywords.yes.miss_rate" value="0.0" />
      <property name="keywords.yes.miss_rate_interval.low" value="0.0" />
      <property name="keywords.yes.miss_rate_interval.high" value="0.08762160119728661" />
      <property name="keywords.yes.false_accepts_per_hour" value="17.775684745762188" />
      <property name="keywords.yes.false_accepts_per_hour_interval.low" value="2.1527178889522003" />
      <property name="keywords.yes.false_accepts_per_hour_interval.high" value="64.21188518403447" />
      <property name="keywords.no.expected" value="40" />
      <property name="keywords.no.misses" value="2" />
      <property name="keywords.no.false_accepts" value="5" />
      <property name="keywords.no.miss_rate" value="0.05" />
      <property name="keywords.no.miss_rate_interval.low" value="0.013820667386148355" />
      <property name="keywords.no.miss_rate_interval.high" value="0.1650387736914096" />
      <property name="keywords.no.false_accepts_per_hour" value="44.439211864405465" />
      <property name="keywords.no.false_accepts_per_hour_interval.low" value="14.429291129889966" />
      <property name="keywords.no.false_accepts_per_hour_interval.high" value="103.70629627545839" />
      <property name="keywords.up.expected" value="40" />
      <property name="keywords.up.misses" value="2" />
      <property name="keywords.up.false_accepts" value="2" />
      <property name="keywords.up.miss_rate" value="0.05" />
      <property name="keywords.up.miss_rate_interval.low" value="0.013820667386148355" />
      <property name="keywords.up.miss_rate_interval.high" value="0.1650387736914096" />
      <property name="keywords.up.false_accepts_per_hour" value="17.775684745762188" />
      <property name="keywords.up.false_accepts_per_hour_interval.low" value="2.1527178889522003" />
      <property name="keywords.up.false_accepts_per_hour_interval.high" value="64.21188518403447" />
      <property name="keywords.down.expected" value="40" />
      <property name="keywords.down.misses" value="3" />
      <property name="keywords.down.false_accepts" value="2" />
      <property name="keywords.down.miss_rate" value="0.075" />
      <property name="keywords.down.miss_rate_interval.low" value="0.025836025774588205" />
      <property name="keywords.down.miss_rate_interval.high" value="0.1986423352431054" />
      <property name="keywords.down.false_accepts_per_hour" value="17.775684745762188" />
      <property name="keywords.down.false_accepts_per_hour_interval.low" value="2.1527178889522003" />
      <property name="keywords.down.false_accepts_per_hour_interval.high" value="64.21188518403447" />
      <property name="keywords.left.expected" value="40" />
      <property name="keywords.left.misses" value="2" />
      <property name="keywords.left.false_accepts" value="1" />
      <property name="keywords.left.miss_rate" value="0.05" />
      <property name="keywords.left.miss_rate_interval.low" value="0.013820667386148355" />
      <property name="keywords.left.miss_rate_interval.high" value="0.1650387736914096" />
      <property name="keywords.left.false_accepts_per_hour" value="8.887842372881094" />
      <property name="keywords.left.false_accepts_per_hour_interval.low" value="0.22502068659001198" />
      <property name="keywords.left.false_accepts_per_hour_interval.high" value="49.51988821656943" />
      <property name="keywords.right.expected" value="40" />
      <property name="keywords.right.misses" value="1" />
      <property name="keywords.right.false_accepts" value="0" />
      <property name="keywords.right.miss_rate" value="0.025" />
      <property name="keywords.right.miss_rate_interval.low" value="0.0044268315026814" />
      <property name="keywords.right.miss_rate_interval.high" value="0.12881368963474088" />
      <property name="keywords.right.false_accepts_per_hour" value="0.0" />
      <property name="keywords.right.false_accepts_per_hour_interval.low" value="0.0" />
      <property name="keywords.right.false_accepts_per_hour_interval.high" value="32.78617912072528" />
      <property name="keywords.on.expected" value="0" />
      <property name="keywords.on.misses" value="0" />
      <property name="keywords.on.false_accepts" value="2" />
      <property name="keywords.on.false_accepts_per_hour" value="17.775684745762188" />
      <property name="keywords.on.false_accepts_per_hour_interval.low" value="2.1527178889522003" />
      <property name="keywords.on.false_accepts_per_hour_interval.high" value="64.21188518403447" />
      <property name="keywords.off.expected" value="0" />
      <property name="keywords.off.misses" value="0" />
      <property name="keywords.off.false_accepts" value="0" />
      <property name="keywords.off.false_accepts_per_hour" value="0.0" />
      <property name="keywords.off.false_accepts_per_hour_interval.low" value="0.0" />
      <property name="keywords.off.false_accepts_per_hour_interval.high" value="32.78617912072528" />
      <property name="keywords.stop.expected" value="40" />
      <property name="keywords.stop.misses" value="2" />
      <property name="keywords.stop.false_accepts" value="0" />
      <property name="keywords.stop.miss_rate" value="0.05" />
      <property name="keywords.stop.miss_rate_interval.low" value="0.013820667386148355" />
      <property name="keywords.stop.miss_rate_interval.high" value="0.1650387736914096" />
      <property name="keywords.stop.false_accepts_per_hour" value="0.0" />
      <property name="keywords.stop.false_accepts_per_hour_interval.low" value="0.0" />
      <property name="keywords.stop.false_accepts_per_hour_interval.high" value="32.78617912072528" />
      <property name="keywords.go.expected" value="40" />
      <property name="keywords.go.misses" value="8" />
      <property name="keywords.go.false_accepts" value="2" />
      <property name="keywords.go.miss_rate" value="0.2" />
      <property name="keywords.go.miss_rate_interval.low" value="0.10499989725437703" />
      <property name="keywords.go.miss_rate_interval.high" value="0.3475730634639949" />
      <property name="keywords.go.false_accepts_per_hour" value="17.775684745762188" />
      <property name="keywords.go.false_accepts_per_hour_interval.low" value="2.1527178889522003" />
      <property name="keywords.go.false_accepts_per_hour_interval.high" value="64.21188518403447" />
      <property name="stages.framing.instructions_per_second" value="43150.0" />
      <property name="stages.framing.cycles_per_second" value="66550.0" />
      <property name="stages.fft.instructions_per_second" value="648900.0" />
      <property name="stages.fft.cycles_per_second" value="1040400.0" />
      <property name="stages.filter_bank.instructions_per_second" value="215702.0" />
      <property name="stages.filter_bank.cycles_per_second" value="285502.0" />
      <property name="stages.network.instructions_per_second" value="2978425.0" />
      <property name="stages.network.cycles_per_second" value="4260875.0" />
      <property name="stages.softmax.instructions_per_second" value="34750.0" />
      <property name="stages.softmax.cycles_per_second" value="41800.0" />
      <property name="stages.decoder.instructions_per_second" value="85903.0" />
      <property name="stages.decoder.cycles_per_second" value="93619.0" />
      <property name="stages.protocol.instructions_per_second" value="145277.0" />
      <property name="stages.protocol.cycles_per_second" value="195053.0" />
    </properties>
    <testcase classname="ossicle" name="run" time="20.346">
      <system-out>Model small on renode (sam4s): 412 clips, 6.75 min of audio, 10 keywords at sensitivity 0.5
  Clips right                93.9%  387 of 412; 95%: 91.2% to 95.9%
  Misses                     6.25%  20 of 320; 95%: 4.08% to 9.46%
  False accepts an hour        142  16 heard; 95%: 81.3 to 231
  Median latency            293 ms  95th percentile 373 ms
  Cycles a second           5.93 M  modelled; 4.1 M instructions
  Worst step                 11.1%  of its deadline, modelled; 0 missed
  Flash                  122,400 B  with the model
  RAM                     14,032 B  stack 548 B, at worst 684 B
No sensitivity reaches a false-accept rate of 1 an hour on this audio.

Pass: 8 of 8 limits met</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="min accuracy.clip_accuracy" time="0">
      <system-out>accuracy.clip_accuracy is 93.9% and must be at least 90%: 3.93 points to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.instructions_per_second" time="0">
      <system-out>cost.instructions_per_second is 4.1 M and must be at most 5 M: 895,823 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.worst_step_cycles" time="0">
      <system-out>cost.worst_step_cycles is 530,990 and must be at most 2,400,000: 1,869,010 to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max cost.missed_deadlines" time="0">
      <system-out>cost.missed_deadlines is 0 and must be at most 0: at the limit</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.flash_bytes" time="0">
      <system-out>memory.flash_bytes is 122,400 B and must be at most 131,072 B: 8,672 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.ram_bytes" time="0">
      <system-out>memory.ram_bytes is 14,032 B and must be at most 16,384 B: 2,352 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max memory.stack_bound_bytes" time="0">
      <system-out>memory.stack_bound_bytes is 684 B and must be at most 1,280 B: 596 B to spare</system-out>
    </testcase>
    <testcase classname="ossicle.budget" name="max latency.total.p95_ms" time="0">
      <system-out>latency.total.p95_ms is 373 ms and must be at most 500 ms: 127 ms to spare</system-out>
    </testcase>
  </testsuite>
</testsuites>
