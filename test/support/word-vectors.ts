/**
 * Two languages whose vectors are the same but for a turn, a shift, a scale and noise. `fr7` means `en7`,
 * and the French table is in another order.
 */
export function twoLanguages(words = 300, dimensions = 8) {
  let state = 7;
  const random = () => {
    state = (state * 16_807) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  // Lopsided, as real vectors are: a round cloud would look the same from every side.
  const points = Array.from({ length: words }, () =>
    Float32Array.from({ length: dimensions }, (_, k) => (random() ** 3 - 0.25) * (1 + k / 4)),
  );
  const disguised = (point: Float32Array) => {
    const turned = point.toReversed();
    for (let k = 1; k < dimensions; k++) {
      const [a, b] = [turned[k - 1]!, turned[k]!];
      turned.set([a * Math.cos(k) - b * Math.sin(k), a * Math.sin(k) + b * Math.cos(k)], k - 1);
    }
    return turned.map((value) => 5 * (value + 0.03 + 0.04 * random()));
  };
  return {
    english: new Map(points.map((point, at) => [`en${at}`, point])),
    french: new Map(points.map((point, at) => [`fr${at}`, disguised(point)] as const).reverse()),
    pairs: points.map((_, at) => [`fr${at}`, `en${at}`] as const),
  };
}
