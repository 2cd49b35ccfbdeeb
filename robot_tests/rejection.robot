*** Settings ***
Documentation       What is no keyword fires nothing.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Start Board


*** Test Cases ***
Silence
    Play Silence    3 s
    Should Hear Nothing

Running Speech
    Play File    ${SPEECH}
    Should Hear Nothing

A Word That Starts Like A Keyword
    Play File    ${CORPUS}/_unknown_/going.flac
    Should Hear Nothing

A Command That Is No Longer A Keyword
    Set Keywords    lights out
    Play File    ${CORPUS}/left/john.flac
    Should Hear Nothing
