# Loop groups in GAP, as a careful user would find them: the alternating test first.
# A rule is a list, by the hole's place, of its moves as [target, permutation].

LoopGroup := function(rule, home)
    local reach, queue, generators, place, move, product;
    reach := [];
    reach[home] := ();
    queue := [home];
    generators := [];
    for place in queue do
        for move in rule[place] do
            product := reach[place] * move[2];
            if not IsBound(reach[move[1]]) then
                reach[move[1]] := product;
                Add(queue, move[1]);
            elif product <> reach[move[1]] then
                Add(generators, product / reach[move[1]]);
            fi;
        od;
    od;
    return Group(Set(generators), ());
end;;

OrderOf := function(group)
    local tiles;
    tiles := NrMovedPoints(group);
    if IsNaturalAlternatingGroup(group) then
        return Factorial(tiles) / 2;
    elif IsNaturalSymmetricGroup(group) then
        return Factorial(tiles);
    fi;
    return Size(group);
end;;

Board := function(side)
    return List([1 .. side^2], function(a)
        local near;
        near := Filtered([a - side, a + side], b -> 1 <= b and b <= side^2);
        if a mod side <> 1 then Add(near, a - 1); fi;
        if a mod side <> 0 then Add(near, a + 1); fi;
        return List(near, b -> [b, (a, b)]);
    end);
end;;

M13 := function()
    local lines;
    lines := List([0 .. 12], i -> List([0, 1, 5, 11], step -> (i + step) mod 13 + 1));
    return List([1 .. 13], a -> List(Difference([1 .. 13], [a]), function(b)
        local rest;
        rest := Difference(First(lines, line -> a in line and b in line), [a, b]);
        return [b, (a, b) * (rest[1], rest[2])];
    end));
end;;

SlideAndSwap := function(graph6)
    local size, near, bit, a, b;
    size := IntChar(graph6[1]) - 63;
    near := List([1 .. size], a -> []);
    bit := 0;
    for b in [2 .. size] do
        for a in [1 .. b - 1] do
            if QuoInt(IntChar(graph6[2 + QuoInt(bit, 6)]) - 63, 2^(5 - bit mod 6)) mod 2 = 1 then
                Add(near[a], b);
                Add(near[b], a);
            fi;
            bit := bit + 1;
        od;
    od;
    return List([1 .. size], a -> List(near[a], function(b)
        local rest;
        rest := Filtered(near[b], c -> c <> a);
        return [b, (a, b) * (rest[1], rest[2])];
    end));
end;;

Census := function(file)
    local line, rule;
    for line in SplitString(StringFile(file), "\n") do
        rule := SlideAndSwap(line);
        Print(line, " ", OrderOf(LoopGroup(rule, 1)), "\n");
    od;
end;;
