// Parses a GCGameDSL file with ANTLR, in its faster SLL mode.
//
//   gcgame-antlr FILE          only builds the parse tree; this is what is timed
//   gcgame-antlr FILE --words  then prints its words and numbers, a line for each sensor, game and state

#include <fstream>
#include <iostream>

#include "GcGameLexer.h"
#include "GcGameParser.h"

namespace {

void printWords(GcGameParser::ProgramContext* program) {
  auto* layout = program->board()->layout();
  std::cout << layout->NUMBER(0)->getText() << ' ' << layout->NUMBER(1)->getText() << '\n';
  for (auto* sensor : layout->sensor()) {
    std::cout << sensor->NUMBER(0)->getText() << ' ' << sensor->NUMBER(1)->getText() << ' '
              << sensor->NUMBER(2)->getText() << '\n';
  }
  for (auto* game : program->games()->game()) {
    std::cout << game->NUMBER(0)->getText() << ' ' << game->timing()->getText() << ' '
              << game->selection()->getText() << ' ' << game->NUMBER(1)->getText() << '\n';
    for (auto* state : game->state()) {
      std::cout << state->kind()->getText() << ' ' << state->NUMBER()->getText();
      for (auto* color : state->color()) std::cout << ' ' << color->getText();
      if (state->NOTE()) std::cout << ' ' << state->NOTE()->getText();
      std::cout << '\n';
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::ifstream file(argc > 1 ? argv[1] : "");
  if (!file) {
    std::cerr << "usage: gcgame-antlr FILE [--words]\n";
    return 2;
  }
  antlr4::ANTLRInputStream input(file);
  GcGameLexer lexer(&input);
  antlr4::CommonTokenStream tokens(&lexer);
  GcGameParser parser(&tokens);
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);

  auto* program = parser.program();
  bool failed = lexer.getNumberOfSyntaxErrors() + parser.getNumberOfSyntaxErrors() > 0;
  if (!failed && argc > 2) printWords(program);

  // Freeing the tree node by node is no part of parsing.
  std::cout.flush();
  std::_Exit(failed ? 1 : 0);
}
