// Redis runs each script whole before any other, which is what gives a race between nodes one winner.
// Under `glenhold:`, `node:ID` lives as long as its node does, `room:CODE` is a hash of `node` and `ticket` (with
// no node once it has closed), `listed` has the public rooms, and `held:WHAT:ADDRESS` each node's count.

const PRELUDE = `
  local me = ARGV[1]
  local function lives(node) return node == me or redis.call('EXISTS', 'glenhold:node:' .. node) == 1 end`;

const ROOM = `${PRELUDE}
  local code = ARGV[2]
  local room = 'glenhold:room:' .. code
  local node = redis.call('HGET', room, 'node')
  local isAnothers = node and node ~= '' and node ~= me and lives(node)`;

/** As long as a ticket is good for. A closed room is remembered for an hour. */
const ROOM_SECONDS = 24 * 3600;

/** Takes `opens`, and whether this node may take rooms yet. Gives a word, or a node and a ticket. */
export const FIND = `${ROOM}
  if isAnothers then return { node, '' } end
  if node ~= me then
    if ARGV[4] ~= 'true' then return { 'unsure' } end
    if node == '' and ARGV[3] ~= 'always' then return { 'closed' } end
    if not node and ARGV[3] == 'never' then return { 'unknown' } end
    redis.call('HSET', room, 'node', me)
    redis.call('EXPIRE', room, ${ROOM_SECONDS})
  end
  return { me, redis.call('HGET', room, 'ticket') or '' }`;

/** Takes the ticket and the listing. */
export const SAVE = `${ROOM}
  if isAnothers then return 0 end
  redis.call('HSET', room, 'node', me, 'ticket', ARGV[3])
  redis.call('EXPIRE', room, ${ROOM_SECONDS})
  if ARGV[4] == 'null' then redis.call('HDEL', 'glenhold:listed', code)
  else redis.call('HSET', 'glenhold:listed', code, ARGV[4]) end
  return 1`;

export const CLOSE = `${ROOM}
  if isAnothers then return end
  redis.call('HSET', room, 'node', '', 'ticket', '')
  redis.call('EXPIRE', room, 3600)
  redis.call('HDEL', 'glenhold:listed', code)`;

/** Takes how many to look at. The rooms of a node that is gone are struck off as they are met. */
export const LIST = `${PRELUDE}
  local sample, listings = redis.call('HRANDFIELD', 'glenhold:listed', ARGV[2], 'WITHVALUES'), {}
  for at = 1, #sample, 2 do
    local node = redis.call('HGET', 'glenhold:room:' .. sample[at], 'node')
    if node and lives(node) then table.insert(listings, sample[at + 1])
    else redis.call('HDEL', 'glenhold:listed', sample[at]) end
  end
  return listings`;

/** Takes what is held and this node's count of it. Gives the count of all the living nodes. */
export const COUNT = `${PRELUDE}
  local key, total = 'glenhold:held:' .. ARGV[2], 0
  if ARGV[3] == '0' then redis.call('HDEL', key, me) else redis.call('HSET', key, me, ARGV[3]) end
  redis.call('EXPIRE', key, ${ROOM_SECONDS})
  local counts = redis.call('HGETALL', key)
  for at = 1, #counts, 2 do
    if lives(counts[at]) then total = total + counts[at + 1] else redis.call('HDEL', key, counts[at]) end
  end
  return total`;
