// Lua scripts. Redis runs each atomically, so a race between nodes has one winner. The keys, under `glenhold:`, are:
// `node:ID`, which exists while that node is alive; `room:CODE`, a hash of `node` (empty once closed) and `ticket`;
// `listed`, the public rooms; and `held:QUOTA:ADDRESS`, each node's count.

const PRELUDE = `
  local me = ARGV[1]
  local function isAlive(node) return node == me or redis.call('EXISTS', 'glenhold:node:' .. node) == 1 end`;

const ROOM = `${PRELUDE}
  local code = ARGV[2]
  local room = 'glenhold:room:' .. code
  local node = redis.call('HGET', room, 'node')
  local isOnOtherNode = node and node ~= '' and node ~= me and isAlive(node)`;

/** A ticket's lifetime. A closed room is remembered for an hour. */
const ROOM_SECONDS = 24 * 3600;

/**
 * Arguments: the ReopenRight, and whether this node may take over rooms yet. Returns a status, or a node and a
 * ticket.
 */
export const FIND = `${ROOM}
  if isOnOtherNode then return { node, '' } end
  if node ~= me then
    if ARGV[4] ~= 'true' then return { 'unsure' } end
    if node == '' and ARGV[3] ~= 'always' then return { 'closed' } end
    if not node and ARGV[3] == 'never' then return { 'unknown' } end
    redis.call('HSET', room, 'node', me)
    redis.call('EXPIRE', room, ${ROOM_SECONDS})
  end
  return { me, redis.call('HGET', room, 'ticket') or '' }`;

/** Arguments: the ticket and the listing. */
export const SAVE = `${ROOM}
  if isOnOtherNode then return 0 end
  redis.call('HSET', room, 'node', me, 'ticket', ARGV[3])
  redis.call('EXPIRE', room, ${ROOM_SECONDS})
  if ARGV[4] == 'null' then redis.call('HDEL', 'glenhold:listed', code)
  else redis.call('HSET', 'glenhold:listed', code, ARGV[4]) end
  return 1`;

export const CLOSE = `${ROOM}
  if isOnOtherNode then return end
  redis.call('HSET', room, 'node', '', 'ticket', '')
  redis.call('EXPIRE', room, 3600)
  redis.call('HDEL', 'glenhold:listed', code)`;

/** Argument: how many rooms to sample. Sampled rooms whose node is lost are removed from the list. */
export const LIST = `${PRELUDE}
  local sample, listings = redis.call('HRANDFIELD', 'glenhold:listed', ARGV[2], 'WITHVALUES'), {}
  for at = 1, #sample, 2 do
    local node = redis.call('HGET', 'glenhold:room:' .. sample[at], 'node')
    if node and isAlive(node) then table.insert(listings, sample[at + 1])
    else redis.call('HDEL', 'glenhold:listed', sample[at]) end
  end
  return listings`;

/** Arguments: `QUOTA:ADDRESS`, and this node's count. Returns the total over all live nodes. */
export const COUNT = `${PRELUDE}
  local key, total = 'glenhold:held:' .. ARGV[2], 0
  if ARGV[3] == '0' then redis.call('HDEL', key, me) else redis.call('HSET', key, me, ARGV[3]) end
  redis.call('EXPIRE', key, ${ROOM_SECONDS})
  local counts = redis.call('HGETALL', key)
  for at = 1, #counts, 2 do
    if isAlive(counts[at]) then total = total + counts[at + 1] else redis.call('HDEL', key, counts[at]) end
  end
  return total`;
