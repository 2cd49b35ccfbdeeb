*** Settings ***
Documentation       Each test's documentation is the pattern of its failure, if it has one.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Run Keywords    Start Board    AND    Set Keywords    yes    stop


*** Test Cases ***
Another Word
    [Documentation]    Expected 'stop', but heard 'yes' at .* s with score .*
    [Tags]    shown
    Play File    ${CORPUS}/yes/john.flac
    Should Hear    STOP

No Word
    [Documentation]    Expected 'yes', but heard nothing.*
    [Tags]    shown
    Play Silence    1 s
    Should Hear    yes

Too Late
    [Documentation]    Expected 'yes' within -900 ms of its end, but heard it after .* ms.
    [Tags]    shown
    Play File    ${CORPUS}/yes/john.flac
    Should Hear    yes    within=-900 ms

A Word Left Over
    [Documentation]    Expected nothing, but heard 'stop' at .*
    [Tags]    shown
    Play File    ${CORPUS}/stop/john.flac
    Set Keywords    go
    Should Hear Nothing

The Setup's Keywords Are Back
    [Documentation]    InputError: 'go' is not one of the keywords: yes, stop
    Play File    ${CORPUS}/go/john.flac
    Should Hear    go

A Corpus
    [Documentation]    accuracy.clip_accuracy is 0% and must be at least 90%.*
    [Tags]    shown
    Evaluate Corpus    list.csv
    Accuracy Should Be Within Budget    clips_right=90%

The Last Test's Evaluation Is Gone
    [Documentation]    InputError: nothing has been played yet
    Accuracy Should Be Within Budget    clips_right=0%

What Was Not Measured
    [Documentation]    memory.ram_bytes is not measured and must be at most 16,384 B.*
    Play Silence    1 s
    Memory Should Be Within Budget    ram=16 KiB
