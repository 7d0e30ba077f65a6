// The palette, shared so that a material has the same colour in every model.

export const SKIN = 0xf6bd96;
export const LINEN = 0xfaf1dc;
export const LEATHER = 0x5a3a26;
export const SOOT = 0x26222b;
export const PORRIDGE = 0xfff1cf;
export const NEEP = 0xb252a8;
export const LEAF = 0x6fae45;
export const WOOD = 0x8a5a36;
export const PLANK = 0xcf9c5e;
export const THATCH = 0xdfb455;
export const STONE = 0xa9a59c;
export const DARK_STONE = 0x7d7c80;
export const PALE_STONE = 0xc9c3b4;
export const HARL = 0xf8f0dd;
export const SLATE = 0x4c5c78;
export const IRON = 0x3f434f;
export const STEEL = 0xd3dbe4;
export const COPPER = 0xe08440;
export const BRASS = 0xf3c44d;
export const HAGGIS = 0x96603c;
export const LAMP = 0xffd76e;
export const FLAME = 0xff9330;
export const WITCHFIRE = 0xb6ff8a;
export const WISP = 0xdcb8ff;
export const ICE = 0xaee4f7;
export const TATTIE = 0xd2a86a;
