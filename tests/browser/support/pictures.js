// Makes the screenshots that another game might give.

/** A solvable arrangement of `side` by `side` tiles: for each cell, the home of its tile. The last is the blank. */
export function shuffled(side, steps, seed) {
  const homes = Array.from({ length: side * side }, (_, at) => at);
  let [blank, state] = [homes.length - 1, seed];
  for (let step = 0; step < steps; step += 1) {
    state = (state * 48271) % 2147483647;
    const next = blank + [-side, side, -1, 1][(state >> 8) % 4];
    const isInLine = next % side === blank % side || Math.floor(next / side) === Math.floor(blank / side);
    if (next < 0 || next >= homes.length || !isInLine) continue;
    [homes[blank], homes[next], blank] = [homes[next], homes[blank], next];
  }
  return homes;
}

/** A JPEG of a game's window, with the app's own picture cut into tiles. */
export async function screenshot(page, homes, { tile, margin, quality, hasBlank = true }) {
  const address = await page.evaluate(
    async ({ homes, tile, margin, quality, hasBlank }) => {
      const [side, picture, canvas] = [
        Math.sqrt(homes.length),
        new Image(),
        document.createElement("canvas"),
      ];
      picture.src = document.getElementById("own-picture").src;
      await picture.decode();
      [canvas.width, canvas.height] = [side * tile + 2 * margin, side * tile + 3 * margin];
      const [context, piece, gap] = [canvas.getContext("2d"), picture.width / side, hasBlank ? 1 : 0];
      context.fillStyle = "#e8e8e8";
      context.fillRect(0, 0, canvas.width, canvas.height);
      context.fillStyle = "#333333";
      context.font = `${margin / 2}px sans-serif`;
      context.fillText("Level 12", margin, margin);
      context.fillRect(margin, 2 * margin, side * tile, side * tile);
      for (const [at, home] of homes.entries()) {
        if (hasBlank && home === homes.length - 1) continue;
        const corner = [margin + (at % side) * tile + gap, 2 * margin + Math.floor(at / side) * tile + gap];
        const place = [...corner, tile - 2 * gap, tile - 2 * gap];
        context.drawImage(
          picture,
          (home % side) * piece,
          Math.floor(home / side) * piece,
          piece,
          piece,
          ...place,
        );
      }
      return canvas.toDataURL("image/jpeg", quality);
    },
    { homes, tile, margin, quality, hasBlank },
  );
  return Buffer.from(address.split(",")[1], "base64");
}

/** Gives the Screenshots screen a small, noisy picture of the scrambled game and a large one of the solved. */
export async function showScreenshots(app, homes) {
  const { page } = app;
  const scrambled = await screenshot(page, homes, { tile: 61, margin: 30, quality: 0.35 });
  const solved = await screenshot(page, [...homes.keys()], {
    tile: 140,
    margin: 52,
    quality: 0.7,
    hasBlank: false,
  });
  await app.click("Screenshots");
  await app.dropFile("now.jpg", scrambled, "image/jpeg");
  await app.sees("The solved picture is needed");
  await app.dropFile("solved.jpg", solved, "image/jpeg");
  await app.sees(/marked with a \?|Every cell is clear/);
}
