*** Settings ***
Documentation       Commands and typed phrases are heard, once each. The audio is synthetic.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Start Board


*** Test Cases ***
Each Command Is Heard Once
    [Template]    Command Should Be Heard Once
    FOR    ${word}    IN    yes    no    up    down    left    right    on    off    stop    go
        ${word}
    END

Commands In A Row Are Heard In Order
    Play File    ${CORPUS}/left/john.flac
    Play Silence    500 ms
    Play File    ${CORPUS}/stop/ljspeech.flac
    Should Hear    left
    Should Hear    stop

A Typed Phrase Is Heard With No Training
    Set Keywords    lights out    open the window
    Play File    ${PHRASES}/open_the_window/ljspeech.flac
    Should Hear    open the window
    Should Hear Nothing

A Corpus Is Scored
    Evaluate Corpus    ${CORPUS}
    Accuracy Should Be Within Budget    clips_right=90%    misses=10%


*** Keywords ***
Command Should Be Heard Once
    [Arguments]    ${word}
    Reset Board
    Play File    ${CORPUS}/${word}/john.flac
    Should Hear    ${word}
    Should Hear Nothing
