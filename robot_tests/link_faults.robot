*** Settings ***
Documentation       A bad link costs retries, and never changes what is heard.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Start Board
Test Template       A Word Should Get Through


*** Test Cases ***
Flipped Bytes
    flip

Lost Bytes
    drop

Repeated Bytes
    repeat

Noise Between Frames
    noise

A Sender Faster Than The Chip
    [Tags]    renode
    flood

A Reset In Mid-Stream
    [Tags]    renode
    reset


*** Keywords ***
A Word Should Get Through
    [Arguments]    ${fault}
    Play Silence    200 ms
    Damage Link    ${fault}    times=3    seed=1
    Play File    ${CORPUS}/yes/john.flac
    Should Hear    yes
    Output Should Match Native
    ${losses} =    Get Link Losses
    Should Be True    $losses.retries or $losses.bad_frames or $losses.lost_bytes
