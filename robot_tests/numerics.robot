*** Settings ***
Documentation       The fixed-point methods, as they run on the chip.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Start Board


*** Test Cases ***
The Table Exponential And Logarithm Give Probabilities That Add Up
    ${network} =    Trace Network    ${CORPUS}/stop/john.flac
    Should Be True    ${network.probability_error} < 0.005

Dynamic Q Follows The Signal
    ${network} =    Trace Network    ${CORPUS}/stop/john.flac
    Should Be True    any(len(set(layer)) > 1 for layer in ${network.layer_q})

Eight Bits Stay Close To Floating Point At Any Level
    FOR    ${gain}    IN    12 dB    0 dB    -30 dB
        ${network} =    Trace Network    ${CORPUS}/stop/john.flac    gain=${gain}
        Should Be True    ${network.float_difference} < 0.02
    END

The Chip Gives The Same Bits As The Host
    Play File    ${CORPUS}/down/ljspeech.flac
    Play Silence    500 ms    noise=${NOISE}    gain=40 dB
    Output Should Match Native
