*** Settings ***
Documentation       Noise and the speaker's level matter little.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Start Board


*** Test Cases ***
A Word In Noise
    Play File    ${CORPUS}/yes/john.flac    noise=${NOISE}    snr=10 dB
    Should Hear    yes

A Quiet Word
    Play File    ${CORPUS}/stop/john.flac    gain=-20 dB
    Should Hear    stop

A Word So Loud That It Clips
    Play File    ${CORPUS}/stop/john.flac    gain=20 dB
    Should Hear    stop

Loud Noise Alone
    Play Silence    4 s    noise=${NOISE}    gain=20 dB
    Should Hear Nothing
