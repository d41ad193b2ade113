import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { dotProducts } from '../../vectors/dense/index.ts';

export type Vectors = readonly Float32Array[];

/** The matrix whose rows are the vectors, by columns. */
function columnsOf(vectors: Vectors): Float32Array[] {
  return Array.from(vectors[0] ?? [], (_, k) => Float32Array.from(vectors, (vector) => vector[k] ?? 0));
}

/** The sum of the outer products of each left vector and its right one. */
export function crossProduct(left: Vectors, right: Vectors): Matrix {
  return new Matrix(dotProducts(columnsOf(left), columnsOf(right)));
}

/** The matrix times each vector. */
export function transform(matrix: Matrix, vectors: Vectors): Float32Array[] {
  const rows = matrix.to2DArray().map((row) => Float32Array.from(row));
  return dotProducts(vectors, rows);
}

/** Schönemann: the orthogonal matrix that brings each source nearest to its target is UVᵀ, where USVᵀ = YXᵀ. */
export function procrustes(sources: Vectors, targets: Vectors): Matrix {
  const svd = new SingularValueDecomposition(crossProduct(targets, sources));
  return svd.leftSingularVectors.mmul(svd.rightSingularVectors.transpose());
}
