--- The stopwords of Ittner, Lewis and Ahn (1995), which the rocchio method leaves out.
CREATE OR REPLACE MACRO stoplist() AS regexp_extract_all('
    a about above according across actually add added adj after afterwards again against ago al all
    almost alone along already also although am among amongst an and another any anyhow anyone anything
    anywhere apr april are around as asked at aug august b back bad be became because become becoming
    been before beforehand began begin beginning behind being below beside best better between beyond
    big biggest bil both brought but by c call called came can cannot caption cent cept co come comes
    complete continued could d day de dec december decided declared did do does down during e each early
    eg eight eighty either else end ending enough entire ep et etc even ever every everyone everything
    everywhere ex f face faced fact failed far feb february fell few fifty fig finally find first five
    for former forty found four fri friday from further g gave get give given go going good got h had
    has have having he held hence her here hereafter hereby herein hereupon hers him himself his hour
    hours how however hundred i idea ie if in inc including indeed instead into is it its itself j jan
    january journal journals jul july jun june k keep know known knows l lack last later latter latterly
    least led less let like likely lion little long longer look lot ltd m made magazine magazines make
    makes making man many mar march matter may maybe me means meantime meanwhile men merly might miles
    million miss moment mon monday month months more moreover morning most mostly mr mrs much must my
    myself n named namely near nearly necessary need needed needs neither never nevertheless next night
    nine ninety no nobody none nonetheless noone nor not note nothing nov november now nowhere o oct
    october of off often on once one only onto or other others otherwise our ours ourselves out outside
    over overall own p page part past per perhaps place point proved put q qm question r rather really
    recent recently reported round s said same sat saturday say says sec second section see seem seemed
    seeming seems self sense sep sept september set sets seven seventy several she short should showed
    sides since single six sixty small so some somehow someone something sometime sometimes somewhere
    soon spite start started still stop such sunday t take taken takes taking ten than that the their
    them themselves then thence there thereafter thereby therefore therein thereupon these they thing
    things third thirty this those though thought thousand thousands three through throughout thru thu
    thur thurs thursday thus time tiny to today together told too took toward towards trillion tue tues
    tuesday twenty two u under unless unlike unlikely until up upon us use used using v very via vol w
    warning was way ways we wed wednesday week weeks well went were what whatever when whence whenever
    where whereafter whereas whereby wherein whereupon wherever whether which while whither who whoever
    whole whom whomever whose why will with within without word words would x y year years yes yet you
    your yours yourself yourselves z
', '[a-z]+');
