"""English words close enough to count towards a rewording, though never towards a duplicate."""

from collections.abc import Collection
from functools import cache

from memcheck.similarity.wording import keys_of
from memcheck.text.stop_words import listed

_GROUPS = listed("""
    summary,recap,overview keep,store,save,persist,hold track,file,log,record,note
    ask,request,permission approve,accept,agree,allow,permit,sign add,introduce,insert,include
    dependency,package,library dashboard,board,panel edit,touch,change,update,revise,amend
    dislike,hate,loathe like,love,enjoy,prefer,favour,favor,want,wish
    check,look,watch,see,view,inspect
    suggest,recommend,propose,advise explain,explanation,describe beginner,novice,newcomer
    veteran,senior,experience,expert bug,error,fault,defect,problem,issue,ticket make,generate,produce
    break,fail,crash,corrupt,damage remove,drop,wipe,discard,clear deploy,release,ship,publish
    test,spec suite,set machine,computer,laptop,pc,host team,colleague,coworker,staff,worker,employee
    customer,client meeting,call,talk,summit,conference message,mail,email,letter rule,policy,law
    cost,price,fee money,cash,fund company,firm,business boss,manager,chief,head,leader
    finish,end,close,stop,halt,cease start,open quit,resign,leave pause,suspend,delay,postpone
    say,state,announce,report,claim,declare think,believe,feel,suppose warn,alert,caution
    rise,rose,increase,gain,climb,grow,raise,surge,up fall,fell,decrease,decline,sink,slip,down
    kill,die,dead,death injure,wound,hurt arrest,detain,custody attack,strike,hit,raid,assault
    explosion,blast,bomb fire,blaze earthquake,quake protest,rally,demonstration fight,clash,battle
    vote,election,poll win,won,beat,defeat,victory soldier,troop,army,military police,cop,officer
    jail,prison,sentence investigate,probe,inquiry deal,agreement,pact urge,demand free,liberate
    person,someone,man,individual group,crowd,bunch,herd,flock dog,puppy cat,kitten child,toddler,baby
    cut,slice,dice,carve,mince cook,fry,boil,bake,prepare mix,stir,whisk play,perform walk,stroll,hike
    run,race,jog,sprint lie,lay,rest,sleep,asleep,nap put,pour,sprinkle,spread carry,lift,pick
    shoot,shot wear,dress clean,wash,wipe grass,field,lawn,meadow beach,shore,sand,coast
    water,lake,pond,river,pool,sea forest,woods hill,mountain,slope rock,stone boat,ship,vessel
    car,vehicle,truck,van bike,motorcycle,motorbike,scooter house,home,building table,desk
    shop,market jacket,coat hat,cap pan,pot,skillet food,meal,dish small,young old,older,elderly
    good,great,fine,nice bad,poor,wrong hard,difficult easy,simple same,identical,similar
""")


def root(key: str) -> str:
    """Five letters join what stemming leaves apart, such as Egypt and Egyptian."""
    return key[:5] if key.isalpha() else key


def are_related(key: str, other: str) -> bool:
    return root(other) in _related_roots().get(root(key), ())


def has_relative(word: str, others: Collection[str]) -> bool:
    """Whether one of these roots is close to this one in meaning, or the one holds the other."""
    if not _related_roots().get(word, frozenset()).isdisjoint(others):
        return True
    return _is_spelt(word) and any(
        (word in other or other in word) and _is_spelt(other) for other in others
    )


def _is_spelt(word: str) -> bool:
    return len(word) > 2 and word.isascii() and word.isalpha()


@cache
def _related_roots() -> dict[str, frozenset[str]]:
    related: dict[str, frozenset[str]] = {}
    for group in _GROUPS:
        roots = frozenset(map(root, keys_of(frozenset(group.split(",")))))
        for member in roots:
            related[member] = related.get(member, roots) | roots
    return related
