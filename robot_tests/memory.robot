*** Settings ***
Documentation       The image fits, with room for the rest of a product.

Library             ossicle.robot.Ossicle
Variables           ossicle.demo

Suite Setup         Start Board

Test Tags           renode


*** Test Cases ***
Flash And RAM
    Play File    ${CORPUS}/go/john.flac
    Memory Should Be Within Budget    flash=128 KiB    ram=16 KiB

The Stack Stays Under Its Static Bound
    Play File    ${CORPUS}/go/john.flac
    ${results} =    Get Results
    Memory Should Be Within Budget    stack=${results.memory.stack_bound_bytes}

A Budget File
    Play File    ${CORPUS}/go/john.flac
    Results Should Be Within Budget    ${BUDGET}
