"""GAP reads the export, and gives its own word on orders, names and automorphisms."""

import json
import re
import shutil
import subprocess
from collections import Counter
from random import Random

import pytest
from boards import connected_graphs, cubic_graphs, random_group, sliding, swapping
from wreath_groups import group_of, near_element, random_generators

import slidegroup as sg
from slidegroup.families.graph import connected_graph
from slidegroup.families.named_designs import named_design
from slidegroup.families.slides import slides
from slidegroup.groups.permutation import compose
from slidegroup.groups.set_stabiliser import count_keeping
from slidegroup.groups.simple import simple_name

BUDGET = sg.Budget()

pytestmark = pytest.mark.skipif(not shutil.which("gap"), reason="GAP is not installed")

# On insoluble groups, IsomorphismGroups needs libraries that a bare GAP lacks.
ALIKE = """Alike := fail;; Alike := function(G, H)
    if Size(G) <> Size(H) then return false; fi;
    if IsTrivial(G) then return true; fi;
    if IsSimpleGroup(G) and IsSimpleGroup(H) then
        return IsomorphismTypeInfoFiniteSimpleGroup(G) = IsomorphismTypeInfoFiniteSimpleGroup(H);
    fi;
    if IsSolvableGroup(G) and IsSolvableGroup(H) then
        G := Image(IsomorphismPcGroup(G));
        return IsomorphismGroups(G, Image(IsomorphismPcGroup(H))) <> fail;
    fi;
    # The rest extend a simple group by an outer automorphism. Only A6 has several to tell apart.
    if Size(G) = 720 and Set(G, Order) <> Set(H, Order) then return false; fi;
    return ForAll([G, H], K -> IsTrivial(Centre(K)) and Index(K, DerivedSubgroup(K)) = 2)
        and Alike(DerivedSubgroup(G), DerivedSubgroup(H));
end;;"""
MODELS = {
    r"A(\d+)": r"AlternatingGroup(\1)",
    r"S(\d+)": r"SymmetricGroup(\1)",
    r"C(\d+)": r"CyclicGroup(IsPermGroup, \1)",
    r"D(\d+)": r"DihedralGroup(IsPermGroup, \1)",
    r"M(\d+)": r"MathieuGroup(\1)",
    r"(Sp.*)": r"Image(IsomorphismPermGroup(\1))",
    r"O([+-])\((.*)": r"Image(IsomorphismPermGroup(GO(\g<1>1, \2))",
    "V4": "Group((1,2), (3,4))",
    "Q8": "QuaternionGroup(IsPermGroup, 8)",
    "trivial": "Group(())",
}

MAKERS = """
Regular := G -> Action(G, AsList(G), OnRight);;
OnVectors := function(G, size)
    return Action(G, First(Orbits(G, GF(2)^DimensionOfMatrixGroup(G)), o -> Size(o) = size));
end;;
Cyclic := n -> CyclicGroup(IsPermGroup, n);;
M := MathieuGroup;;
Affine := function(G)
    local V;
    V := AsSSortedList(FieldOfMatrixGroup(G)^DimensionOfMatrixGroup(G));
    return ClosureGroup(Action(G, V), Permutation(V[2], V, \\+));
end;;
Doubled := G -> Action(DirectProduct(G, Cyclic(2)), Cartesian([1..12], [13, 14]), OnTuples);;
"""
# Groups as GAP makes them, with their names. Many have the order of another.
NAMED = {
    "M(22)": "M22",
    "M(23)": "M23",
    "M(24)": "M24",
    "DirectProduct(M(21), Cyclic(22))": "C22 x PSL(3,4)",
    "DirectProduct(M(22), Cyclic(23))": "C23 x M22",
    "Doubled(M(12))": "M12 x C2",
    "DihedralGroup(IsPermGroup, 8)": "D8",
    "DihedralGroup(IsPermGroup, 202)": "D202",
    "Regular(DihedralGroup(24))": "D24",
    "Group((1,2,3)(4,5), (1,2))": "D12",
    "Regular(SymmetricGroup(3))": "S3",
    "Regular(QuaternionGroup(8))": "Q8",
    "Regular(QuaternionGroup(16))": "C2 . D8",
    "Regular(AlternatingGroup(4))": "A4",
    "Group((1,2,3,4,5,6,7,8), (2,4)(3,7)(6,8))": "C2 . D8",
    "Group((1,2,3,4,5,6,7,8), (2,6)(4,8))": "C2^2 . C4",
    "Group((1,2,3)(4,5,6), (1,2)(4,5), (1,2,3))": "C3 : S3",
    "Group((1,2)(3,4), (1,3)(2,4))": "V4",
    "Group((1,2), (3,4))": "C2 x C2",
    "Regular(AbelianGroup([2, 4]))": "C4 x C2",
    "OnVectors(Sp(4, 2), 15)": "Sp(4,2)",
    "OnVectors(Sp(6, 2), 63)": "Sp(6,2)",
    "OnVectors(GO(1, 4, 2), 9)": "O+(4,2)",
    "OnVectors(GO(1, 6, 2), 35)": "O+(6,2)",
    "OnVectors(GO(-1, 6, 2), 27)": "O-(6,2)",
    "OnVectors(DerivedSubgroup(GO(-1, 6, 2)), 27)": "PSU(4,2)",
    "OnVectors(DerivedSubgroup(Sp(4, 2)), 15)": "A6",
    "M(9)": "C3^2 : Q8",
    "PGL(2, 9)": "PGL(2,9)",
    "Action(DirectProduct(SymmetricGroup(5), SymmetricGroup(3)), Cartesian([1..5], [6..8]), "
    "OnTuples)": "S5 x S3",
    "Action(Sp(4, 3), Difference(GF(3)^4, [Zero(GF(3)^4)]))": "C2 . PSU(4,2)",
    "M(10)": "M10",
    "PGammaL(2, 9)": "PGammaL(2,9)",
    "PSL(2, 7)": "PSL(3,2)",
    "PGL(2, 7)": "PGL(2,7)",
    "PSL(2, 8)": "PSL(2,8)",
    "PGammaL(2, 8)": "PGammaL(2,8)",
    "PGL(2, 25)": "PGL(2,25)",
    "PSigmaL(2, 25)": "PSL(2,25) . C2",
    "PSL(4, 2)": "A8",
    "PSL(5, 3)": "PSL(5,3)",
    "SuzukiGroup(IsPermGroup, 8)": "Sz(8)",
    "Action(SymmetricGroup(5), Combinations([1..5], 2), OnSets)": "S5",
    "Group((1,2,3,4,5), (2,3,5,4))": "AGL(1,5)",
    "Group((1,2,3,4,5,6,7), (2,3,5)(4,7,6))": "C7 : C3",
    "Affine(GL(3, 2))": "AGL(3,2)",
    "Affine(Group(CompanionMat(ConwayPolynomial(3, 2))))": "AGL(1,9)",
    "Affine(SL(2, 5))": "C5^2 : (C2 . A5)",
    "Affine(DerivedSubgroup(Sp(4, 2)))": "C2^4 : A6",
    "WreathProduct(SymmetricGroup(3), SymmetricGroup(4))": "S3 wr S4",
    "WreathProduct(Cyclic(2), PSL(2, 5))": "C2^6 : A5",
    "WreathProduct(SymmetricGroup(3), AlternatingGroup(12))": "S3 wr A12",
    "WreathProductProductAction(SymmetricGroup(5), Cyclic(2))": None,
}


def gap(script):
    command = ["gap", "-q", "-A", "--quitonbreak"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return re.sub(r"\x1b\[\d+m", "", done.stdout).split()


def model_of(name):
    """The group of a name, by GAP's own constructions."""
    if " x " in name:
        return f"DirectProduct({', '.join(map(model_of, name.split(' x ')))})"
    matches = ((re.fullmatch(pattern, name), model) for pattern, model in MODELS.items())
    return next((match.expand(model) for match, model in matches if match), name)


def gap_list(elements):
    return f"List({[[image + 1 for image in element] for element in elements]}, PermList)"


def test_orders_names_and_actions():
    puzzles = [*map(sliding, connected_graphs()), *map(swapping, cubic_graphs())]
    puzzles += ["m13", "m13-dual", "2x3", named_design("affine2"), named_design("affine3")]
    puzzles += [named_design(f"symplectic{kind}") for kind in ("2+", "3+", "3-")]
    groups = [*map(sg.loop_group, puzzles), sg.loop_group("m13").stabiliser(1)]
    script, expected = [ALIKE], []
    for text, group in {group.to_gap(): group for group in groups}.items():
        domain = [point + 1 for point in group.domain]
        script += [text, 'Print(Size(G), "\\n");']
        expected.append(str(group.order))
        if group.name:
            script.append(f'Print(Alike(G, {model_of(group.name)}), "\\n");')
            expected.append("true")
        if len(domain) > 1:
            script.append(
                f'Print(Transitivity(G, {domain}), " ", IsPrimitive(G, {domain}), "\\n");'
            )
            expected += [str(group.transitivity), str(group.is_primitive).lower()]
    assert gap("\n".join(script)) == expected


def test_names_are_not_taken_from_the_order():
    listed = "g -> ListPerm(g, LargestMovedPoint(G)) - 1"
    lines = [f'G := {text};; Print(List(GeneratorsOfGroup(G), {listed}), "#");' for text in NAMED]
    names = []
    for text in "".join(gap("\n".join([MAKERS, *lines]))).split("#")[:-1]:
        generators = [tuple(images) for images in json.loads(text)]
        points = range(len(generators[0]))
        nothing = sg.Group(tuple(map(str, points)), tuple(points), ())
        names.append(nothing.generated_by(generators).name)
    assert dict(zip(NAMED, names, strict=True)) == NAMED


FACTS = """Facts := function(G, elements)
    local series;
    series := List(CompositionSeries(G), Size);
    Print([Size(G), Size(Centre(G)), List(elements, g -> g in G),
           List([2..Length(series)], i -> series[i - 1] / series[i])], "#");
end;;"""


def facts_agree(cases):
    """The order, the centre, some memberships and the composition factors of each group."""
    script, ours = [FACTS], []
    for generators in cases:
        group, random = group_of(generators), Random(0)
        elements = [near_element(group, random) for _ in range(8)]
        script.append(f"Facts(Group({gap_list(generators)}), {gap_list(elements)});")
        members = list(map(group.has, elements))
        ours.append([group.order, group.centre.order, members, group.composition_factors])
    theirs = map(json.loads, "".join(gap("\n".join(script))).replace("\\", "").split("#")[:-1])
    for number, (mine, (*facts, sizes)) in enumerate(zip(ours, theirs, strict=True)):
        factors = Counter(simple_name(size) or f"C{size}" for size in sizes)
        assert mine == [*facts, factors], number


def test_random_subgroups_of_products_of_wreath_products():
    facts_agree(random_generators(seed, most_pieces=7) for seed in range(40))


def test_a_primitive_product_of_two_simple_groups():
    a5 = [(1, 2, 0, 3, 4), (1, 2, 3, 4, 0)]
    elements = [each.images for each in group_of(a5)]
    left = [tuple(elements.index(compose(g, x)) for x in elements) for g in a5]
    right = [tuple(elements.index(compose(x, g)) for x in elements) for g in a5]
    assert group_of(left + right).is_primitive
    facts_agree([left + right, right])


def test_the_orders_of_simple_groups():
    classical = {
        "PSL(3,5)": "SL(3,5)",
        "PSU(4,3)": "SU(4,3)",
        "PSp(4,5)": "Sp(4,5)",
        "Sp(8,2)": "Sp(8,2)",
        "POmega+(8,3)": "Omega(1,8,3)",
        "POmega-(10,2)": "Omega(-1,10,2)",
        "PSp(6,3) or POmega(7,3)": "Omega(7,3)",
    }
    centres = [1, 4, 2, 1, 2, 1, 1]
    script = "".join(f'Print(Size({text}), " ");' for text in classical.values())
    orders = (int(size) // centre for size, centre in zip(gap(script), centres, strict=True))
    assert list(map(simple_name, orders)) == list(classical)


def test_the_signed_game_gives_the_double_cover():
    group = sg.loop_group("m13-signed")
    facts = "IsPerfectGroup(G), Size(Centre(G)), Alike(G / Centre(G), MathieuGroup(12))"
    assert gap(f"{ALIKE}{group.to_gap()}Print({facts});") == ["true2true"]
    assert group.name == "2.M12"


def test_automorphisms_that_keep_a_set():
    script, expected = [], []
    for seed in range(25):
        group = random_group(random := Random(seed), most=500)
        kept = {group.random_element(random).images for _ in range(seed % 3)}
        script += [
            f"{group.to_gap()} A := AutomorphismGroup(G);; kept := Set({gap_list(kept)});;",
            'Print(Size(A) / Size(Orbit(A, kept, OnSets)), " ", Size(G) / Size(Centre(G)), "\\n");',
        ]
        expected += [
            count_keeping(group, kept, BUDGET),
            group.order // group.centre.order,
        ]
    assert list(map(int, gap("\n".join(script)))) == expected


def test_names_of_cells_stay_text():
    names = ['"];; Print("spoilt"); #', "back\\slash", "new\nline", "é" * 80, "a b " * 40]
    ring = zip(names, names[1:] + names[:1], strict=True)
    group = sg.loop_group(slides(connected_graph("odd names", names, ring)))
    script = 'for c in Concatenation(labels) do Print(IntChar(c), "\\n"); od;'
    assert bytes(map(int, gap(f"{group.to_gap()}\n{script}"))).decode() == "".join(group.labels)
