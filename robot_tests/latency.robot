*** Settings ***
Documentation       Answers come soon, and every step ends before the next one's audio is in.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Start Board


*** Test Cases ***
A Command Is Answered Within Half A Second
    Play File    ${CORPUS}/left/john.flac
    Should Hear    left    within=500 ms

The Chip Keeps Up With Running Speech
    [Tags]    renode
    Play File    ${SPEECH}
    Cycles Should Be Within Budget    instructions_per_second=5 M    missed_deadlines=0
    Figure Should Be At Most    cost.load    0.25
