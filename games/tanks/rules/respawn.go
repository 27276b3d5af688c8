package rules

import "github.com/tickwell/tickwell/sim"

func (b *battle) chooseClasses() {
	for seat, choice := range sim.Commands[ChooseClass](b.frame) {
		// A range tag cannot check this: the number of classes is content.
		if tank := b.Tank(seat); tank != nil && int(choice.Class) < len(b.content.Classes) {
			tank.NextClass = choice.Class
		}
	}
}

func (b *battle) respawnTanks() {
	for _, tank := range b.Tanks.All() {
		if !tank.Alive() && b.frame.Tick >= tank.RespawnAt {
			tank.spawn(b.content, b.frame.Tick)
			sim.Emit(b.frame, Respawned{Seat: tank.Seat, Deaths: b.Scores[tank.Seat].Deaths, Pos: tank.Pos})
		}
	}
}

// spawn makes the tank new, facing the enemy's base. The place need not be
// free, since tanks push each other apart.
func (t *Tank) spawn(content *Content, now sim.Tick) {
	own, enemy := &content.Map.Sides[t.Team()], &content.Map.Sides[t.Team().Enemy()]
	facing := enemy.BaseCenter().Sub(own.BaseCenter()).Angle()
	*t = Tank{
		Seat:          t.Seat,
		Shots:         t.Shots,
		Class:         t.NextClass,
		NextClass:     t.NextClass,
		Health:        content.Classes[t.NextClass].Health,
		Pos:           own.Spawns[t.NextSpawn].Center(),
		Hull:          facing,
		Turret:        facing,
		ShieldedUntil: now + content.Match.Shield,
	}
}
