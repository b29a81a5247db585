class Constraints:
    def lines_at(self, turn, state): return 0, 0
    def kept_at(self, turn, move): return 0, 0
    def of_option(self, turn, option): return 0.0
    def of_move(self, turn, state, move): return 0.0
