// GCGameDSL for ANTLR: the peer of grammars/gcgame.pest in the benchmarks. It takes the same forms,
// but only in lower case, and applies no checks.
grammar GcGame;

program : board ('(' games ')' | games) EOF;
games   : game (','? game)*;

board  : 'board' ('(' layout ')' | layout ')'?);
layout : NUMBER ',' NUMBER (',' sensor)+;
sensor : '(' NUMBER ',' NUMBER ',' NUMBER ')';

game      : 'game' '(' NUMBER ',' timing ',' selection ',' NUMBER (',' state)+ ')';
timing    : 'sequence' | 'stopwatch';
selection : 'random' | 'sequence';

state : 'game_state' '(' kind ',' NUMBER (',' color)+ ')' NOTE?;
kind  : 'start' | 'normal' | 'clean' | 'mine';
color : 'off' | 'red' | 'blue' | 'violet' | 'green' | 'yellow' | 'orange' | 'white';

NUMBER : [0-9]+;
NOTE   : '"' ~["\r\n]* '"';
BLANK  : [ \t\r\n]+ -> skip;
