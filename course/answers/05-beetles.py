# %%
# RIGHT Bolter
class Bolter(Ant):
    calm: int = 100

    def step(self):
        self.calm += 1
        if self.nearest(Beetle):
            self.face(self.nearest(Beetle))
            self.turn(180)
            self.calm = 0
        if self.calm < 20:
            self.forward()


# %%
# RIGHT Bolter
class Bolter(Ant):
    until: int = -1

    def step(self):
        if self.age <= self.until:
            self.forward()
        for beetle in self.nearby(Beetle):
            self.face_away(beetle)
            self.until = self.age + 21


# %%
# WRONG Bolter, earns 0: remember its fright
class Bolter(Ant):
    def step(self):
        panic = 0
        if self.nearest(Beetle):
            self.face_away(self.nearest(Beetle))
            panic = 20
        if panic > 0:
            self.forward()


# %%
# WRONG Bolter, earns 1.3: must stop
class Bolter(Ant):
    panic: int = 0

    def step(self):
        if self.nearest(Beetle):
            self.face_away(self.nearest(Beetle))
            self.panic = 20
        if self.panic > 0:
            self.forward()


# %%
# WRONG Bolter, earns 1.3: restart the countdown
class Bolter(Ant):
    panic: int = 0

    def step(self):
        if self.nearest(Beetle) and self.panic == 0:
            self.face_away(self.nearest(Beetle))
            self.panic = 20
        if self.panic > 0:
            self.panic -= 1
            self.forward()


# %%
# RIGHT opportunist
def opportunist(ant):
    full = ant.nearest(Beetle, where=lambda other: other.chewing)
    hungry = ant.nearest(Beetle, where=lambda other: not other.chewing)
    if hungry:
        ant.face_away(hungry)
        ant.forward()
    elif full and ant.touches(full):
        ant.attack(full)
    elif full:
        ant.face(full)
        ant.forward()


# %%
# WRONG opportunist: not always the dangerous one
def opportunist(ant):
    beetle = ant.nearest(Beetle)
    if beetle:
        if beetle.chewing:
            ant.face(beetle)
            ant.attack(beetle)
        else:
            ant.face_away(beetle)
        ant.forward()


# %%
# WRONG opportunist: Face it, walk
def opportunist(ant):
    hungry = ant.nearest(Beetle, where=lambda other: other.chewing == 0)
    if hungry:
        ant.face_away(hungry)
        ant.forward()
    elif ant.nearest(Beetle):
        ant.attack(ant.nearest(Beetle))


# %%
# RIGHT Soldier
class Soldier(Ant):
    angry: bool = False

    def step(self):
        beetle = self.nearest(Beetle)
        friends = [other for other in self.nearby(Ant) if other.colony == self.colony]
        self.angry = beetle is not None and (self.angry or len(friends) > 2)
        if self.angry and self.touches(beetle):
            self.attack(beetle)
        elif self.angry:
            self.face(beetle)
            self.forward()


# %%
# WRONG Soldier, earns 1.3: must not count its friends again
class Soldier(Ant):
    def step(self):
        beetle = self.nearest(Beetle)
        friends = [other for other in self.nearby(Ant) if self.is_friend(other)]
        if beetle and len(friends) >= 3:
            self.face(beetle)
            self.attack(beetle)
            self.forward()


# %%
# WRONG Soldier, earns 1.3: is_friend
class Soldier(Ant):
    state: str = "wait"

    def step(self):
        beetle = self.nearest(Beetle)
        if not beetle:
            self.state = "wait"
        elif len(self.nearby(Ant)) >= 3:
            self.state = "fight"
        if self.state == "fight":
            self.face(beetle)
            self.attack(beetle)
            self.forward()


# %%
# WRONG Soldier, earns 1.4: switch back
class Soldier(Ant):
    state: str = "wait"

    def step(self):
        beetle = self.nearest(Beetle)
        if beetle and len([other for other in self.nearby(Ant) if self.is_friend(other)]) >= 3:
            self.state = "fight"
        if beetle and self.state == "fight":
            self.face(beetle)
            self.attack(beetle)
            self.forward()


# %%
# RIGHT Porter
class Porter(Ant):
    last_x: float = 0
    last_y: float = 0
    patience: int = 33

    def step(self):
        carcass = self.nearest(Carcass)
        if self.patience == 0:
            self.face(self.home)
            self.forward()
        elif carcass and self.touches(carcass):
            self.take(carcass)
            self.patience -= 1
            if carcass.x != self.last_x or carcass.y != self.last_y:
                self.patience = 33
            self.last_x, self.last_y = carcass.x, carcass.y
        elif carcass:
            self.face(carcass)
            self.forward()


# %%
# RIGHT Porter
class Porter(Ant):
    last: Place | None = None
    stuck: int = 0

    def step(self):
        carcass = self.nearest(Carcass)
        if self.stuck >= 27:
            self.face(self.home)
            self.forward()
        elif carcass:
            self.stuck = self.stuck + 1 if carcass.place == self.last else 0
            self.last = carcass.place
            self.face(carcass)
            self.forward()
            self.take(carcass)


# %%
# WRONG Porter, earns 1.3: before you remember the new one
class Porter(Ant):
    last: Place | None = None
    stuck: int = 0

    def step(self):
        carcass = self.nearest(Carcass)
        if self.stuck >= 30:
            self.face(self.home)
            self.forward()
        elif carcass:
            self.last = carcass.place
            self.stuck = self.stuck + 1 if carcass.place == self.last else 0
            self.face(carcass)
            self.take(carcass)
            self.forward()


# %%
# WRONG Porter, earns 1.3: in a row
class Porter(Ant):
    last: Place | None = None
    stuck: int = 0

    def step(self):
        carcass = self.nearest(Carcass)
        if self.stuck >= 30:
            self.face(self.home)
            self.forward()
        elif carcass:
            self.stuck += carcass.place == self.last
            self.last = carcass.place
            self.face(carcass)
            self.take(carcass)
            self.forward()


# %%
# WRONG Porter, earns 1.4: Giving up is a state
class Porter(Ant):
    last: Place | None = None
    stuck: int = 0

    def step(self):
        carcass = self.nearest(Carcass)
        if carcass:
            self.stuck = self.stuck + 1 if carcass.place == self.last else 0
            self.last = carcass.place
            self.face(self.home if self.stuck >= 30 else carcass)
            self.take(carcass)
            self.forward()


# %%
# RIGHT Highwayman
class Highwayman(Beetle):
    lair: Place | None = None
    state: str = "lurk"

    def step(self):
        if self.age == 0:
            self.lair = Place(self.x, self.y)
        ant = self.nearest(Ant, where=lambda other: other.carrying)
        if self.state == "lurk" and ant:
            self.state = "chase"
        if self.state == "chase" and (self.chewing or not ant):
            self.state = "hide"
        if self.state == "chase":
            self.attack(ant)
            self.face(ant)
            self.forward()
        if self.state == "hide":
            self.face(self.lair)
            self.forward()
            if self.touches(self.lair):
                self.state = "lurk"


# %%
# WRONG Highwayman, earns 1: Back in its lair
class Highwayman(Beetle):
    lair: Place | None = None

    def step(self):
        self.lair = self.place
        ant = self.nearest(Ant, where=lambda other: other.carrying)
        if ant and not self.chewing and self.age < 30:
            self.face(ant)
            self.attack(ant)
            self.forward()


# %%
# WRONG Highwayman, earns 2: Only the lair ends that state
class Highwayman(Beetle):
    lair: Place | None = None

    def step(self):
        if self.lair is None:
            self.lair = self.place
        ant = self.nearest(Ant, where=lambda other: other.carrying)
        if ant and not self.chewing:
            self.face(ant)
            self.attack(ant)
            self.forward()
        elif not self.touches(self.lair):
            self.face(self.lair)
            self.forward()


# %%
# WRONG Highwayman, earns 1: Look with `where=`
class Highwayman(Beetle):
    def step(self):
        ant = self.nearest(Ant)
        if ant and ant.carrying:
            self.face(ant)
            self.attack(ant)
            self.forward()


# %%
# RIGHT Bolter
class Bolter(Ant):
    def __init__(self):
        self.left = 0

    def step(self):
        beetle = self.nearest(Beetle)
        if beetle:
            self.face_away(beetle)
            self.left = 20
        if self.left > 0:
            self.left -= 1
            self.forward()


# %%
# WRONG Soldier, earns 1.3: Exactly 3 friends
class Soldier(Ant):
    angry: bool = False

    def step(self):
        beetle = self.nearest(Beetle)
        friends = [other for other in self.nearby(Ant) if self.is_friend(other)]
        self.angry = beetle is not None and (self.angry or len(friends) > 3)
        if self.angry:
            self.face(beetle)
            self.attack(beetle)
            self.forward()


# %%
# WRONG Soldier, earns 0: Exactly 3 friends
class Soldier(Ant):
    def step(self):
        self.say("wait")


# %%
# WRONG Porter, earns 0: only while it sees a carcass
class Porter(Ant):
    def step(self):
        self.face(self.home)
        self.forward()


# %%
# WRONG Highwayman, earns 2: only once
class Highwayman(Beetle):
    lair: Place | None = None

    def step(self):
        self.lair = self.place
        ant = self.nearest(Ant, where=lambda other: other.carrying)
        if ant and not self.chewing and (self.age < 30 or self.age > 50):
            self.face(ant)
            self.attack(ant)
            self.forward()


# %%
# WRONG Highwayman, earns 0: Look with `where=`
class Highwayman(Beetle):
    def step(self):
        self.say("lurk")
