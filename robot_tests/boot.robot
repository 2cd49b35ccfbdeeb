*** Settings ***
Documentation       The firmware starts, and takes keywords while it runs.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Start Board


*** Test Cases ***
The Board Says What It Is
    [Tags]    renode
    ${board} =    Start Board
    Should Be Equal    ${board.board}    sam4s
    Should Be Equal    ${board.clock_hz}    ${120_000_000}
    Should Match Regexp    ${board.build_id}    ^[0-9a-f]{8}$

A Word Is Heard Straight After Boot
    Play File    ${CORPUS}/yes/john.flac
    Should Hear    yes

A Reset Forgets What Was Heard
    Play File    ${CORPUS}/yes/john.flac
    Play Silence    1 s
    Reset Board
    Play Silence    100 ms
    Should Hear Nothing

Keywords That Sound The Same Are Refused And The Old Ones Stay
    Run Keyword And Expect Error    *sound the same*    Set Keywords    right    write
    Play File    ${CORPUS}/stop/john.flac
    Should Hear    stop
