"""The forms of a word that a stemmer cannot bring together. Each group opens with the usual one."""

from collections.abc import Collection
from functools import cache

from memcheck.text.tokens import stem

IRREGULAR_VERBS = """
    become,became begin,began,begun break,broke,broken bring,brought build,built buy,bought
    catch,caught choose,chose,chosen come,came deal,dealt draw,drew,drawn drink,drank,drunk
    drive,drove,driven eat,ate,eaten fall,fell,fallen feed,fed feel,felt fight,fought find,found
    fly,flew,flown forbid,forbade,forbidden forget,forgot,forgotten freeze,froze,frozen
    get,got,gotten give,gave,given go,goes,went,gone grow,grew,grown hang,hung hear,heard
    hide,hid,hidden hold,held keep,kept know,knew,known lead,led learn,learnt lend,lent lose,lost
    make,made mean,meant meet,met override,overrode,overridden overwrite,overwrote,overwritten
    pay,paid rebuild,rebuilt rewrite,rewrote,rewritten ride,rode,ridden run,ran say,said
    see,saw,seen seek,sought sell,sold send,sent shoot,shot show,shown sing,sang,sung sit,sat
    sleep,slept speak,spoke,spoken spend,spent stand,stood steal,stole,stolen stick,stuck swim,swam
    take,took,taken teach,taught tell,told think,thought throw,threw,thrown understand,understood
    wake,woke wear,wore,worn win,won write,wrote,written
"""
# Plurals, short forms and spellings.
_OTHER_FORMS = """
    child,children,kid person,people man,men woman,women foot,feet tooth,teeth mouse,mice wife,wives
    index,indices mother,mom,mum father,dad photo,photograph,picture,pic
    app,application auth,authentication db,database dep,dependency dir,directory,folder
    doc,documentation env,environment js,javascript k8s,kubernetes lib,library prod,production
    repo,repository ts,typescript
    behaviour,behavior centre,center colour,color favourite,favorite licence,license
    config,configuration info,information gray,grey organize,organise catalog,catalogue
"""


@cache
def usual_forms() -> dict[str, str]:
    """Return the stem of each group's usual form, by the stems of its others."""
    groups = [
        list(map(stem, group.split(","))) for group in (IRREGULAR_VERBS + _OTHER_FORMS).split()
    ]
    return {form: usual for usual, *forms in groups for form in forms if form != usual}


def past_forms(verbs: Collection[str]) -> dict[str, str]:
    """Return each of these irregular verbs by its other forms."""
    groups = (group.split(",") for group in IRREGULAR_VERBS.split())
    return {form: verb for verb, *forms in groups if verb in verbs for form in forms}
